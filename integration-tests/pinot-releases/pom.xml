<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lakesync</groupId>
    <artifactId>lakesync-integration-tests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lakesync-test-pinot-releases</artifactId>
  <packaging>pom</packaging>
  <description>The other releases of Pinot that the jar is checked against, as far as the registry has them.</description>

  <!-- Each resolves the core of the release in its pinot.version, with its libraries. -->
  <modules>
    <module>0.12.1</module>
    <module>1.1.0</module>
    <module>1.3.0</module>
    <module>1.4.0</module>
  </modules>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.apache.pinot</groupId>
        <artifactId>pinot</artifactId>
        <version>${pinot.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.apache.pinot</groupId>
      <artifactId>pinot-core</artifactId>
      <exclusions>
        <!-- It reports its use over the network. -->
        <exclusion>
          <groupId>net.openhft</groupId>
          <artifactId>chronicle-analytics</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <!-- Later versions copy no jar whose parent POM is missing, and some mirrors lack that of 1.6.0. -->
        <version>2.10</version>
        <executions>
          <!-- The releases that are only link-checked. -->
          <execution>
            <id>jars</id>
            <inherited>false</inherited>
            <phase>package</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/jars</outputDirectory>
              <artifactItems>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-spi</artifactId><version>0.12.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-segment-spi</artifactId><version>0.12.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-segment-local</artifactId><version>0.12.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-common</artifactId><version>0.12.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-core</artifactId><version>0.12.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-spi</artifactId><version>1.0.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-segment-spi</artifactId><version>1.0.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-common</artifactId><version>1.0.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-core</artifactId><version>1.0.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-spi</artifactId><version>1.2.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-segment-spi</artifactId><version>1.2.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-common</artifactId><version>1.2.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-spi</artifactId><version>1.5.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-segment-spi</artifactId><version>1.5.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-segment-local</artifactId><version>1.5.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-common</artifactId><version>1.5.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-core</artifactId><version>1.5.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-spi</artifactId><version>1.6.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-segment-spi</artifactId><version>1.6.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-segment-local</artifactId><version>1.6.0</version></item>
                <item><groupId>org.apache.pinot</groupId><artifactId>pinot-core</artifactId><version>1.6.0</version></item>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
