<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lakesync</groupId>
    <artifactId>lakesync-integration-tests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lakesync-test-harness</artifactId>
  <description>Starts and drives Spark, the S3 server and Pinot, and compares their answers.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.lakesync</groupId>
        <artifactId>lakesync-lake</artifactId>
        <version>${project.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <!-- For its S3 client, Delta Kernel and the Parquet writer. -->
    <dependency>
      <groupId>io.lakesync</groupId>
      <artifactId>lakesync-lake-delta</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Built first, and run as processes. -->
    <dependency>
      <groupId>io.lakesync</groupId>
      <artifactId>lakesync-test-spark</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.lakesync</groupId>
      <artifactId>lakesync-test-s3proxy</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
