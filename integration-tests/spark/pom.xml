<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lakesync</groupId>
    <artifactId>lakesync-integration-tests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lakesync-test-spark</artifactId>
  <description>Spark as a process that the tests drive: it writes their tables and says what they hold.</description>

  <properties>
    <spark.version>3.5.10</spark.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.12</artifactId>
      <version>${spark.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-hive_2.12</artifactId>
      <version>${spark.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-aws</artifactId>
      <version>3.3.4</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <!-- One folder of jars for each flavour, since no two of them can share a JVM. -->
          <execution>
            <id>flavours</id>
            <phase>package</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <stripVersion>true</stripVersion>
              <artifactItems>
                <artifactItem>
                  <groupId>io.delta</groupId>
                  <artifactId>delta-spark_2.12</artifactId>
                  <version>3.3.3</version>
                  <outputDirectory>${project.build.directory}/flavours/delta</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>io.delta</groupId>
                  <artifactId>delta-storage</artifactId>
                  <version>3.3.3</version>
                  <outputDirectory>${project.build.directory}/flavours/delta</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.hudi</groupId>
                  <artifactId>hudi-spark3.5-bundle_2.12</artifactId>
                  <version>0.15.0</version>
                  <outputDirectory>${project.build.directory}/flavours/hudi_0_15</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.hudi</groupId>
                  <artifactId>hudi-spark3.5-bundle_2.12</artifactId>
                  <version>1.2.0</version>
                  <outputDirectory>${project.build.directory}/flavours/hudi_1_2</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.iceberg</groupId>
                  <artifactId>iceberg-spark-runtime-3.5_2.12</artifactId>
                  <version>1.12.0</version>
                  <outputDirectory>${project.build.directory}/flavours/iceberg</outputDirectory>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
