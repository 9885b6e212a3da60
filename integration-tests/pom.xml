<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lakesync</groupId>
    <artifactId>lakesync</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lakesync-integration-tests</artifactId>
  <packaging>pom</packaging>
  <description>Tests on a real Pinot cluster, a real S3 server and the formats' own writers.</description>

  <modules>
    <module>spark</module>
    <module>spark4</module>
    <module>s3proxy</module>
    <module>hdfs</module>
    <module>unity</module>
    <module>hive-metastore</module>
    <module>pinot-current</module>
    <module>pinot-releases</module>
    <module>pinot-plugins</module>
    <module>builders</module>
    <module>harness</module>
    <module>simulation</module>
    <module>suite</module>
  </modules>

  <build>
    <pluginManagement>
      <plugins>
        <!-- Spark, S3Proxy and the tests clash, so each runs in its own JVM from this file. -->
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <executions>
            <execution>
              <id>class-path</id>
              <phase>package</phase>
              <goals>
                <goal>build-classpath</goal>
              </goals>
              <configuration>
                <includeScope>${classpath.scope}</includeScope>
                <outputFile>${project.build.directory}/classpath</outputFile>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <properties>
    <classpath.scope>runtime</classpath.scope>
  </properties>
</project>
