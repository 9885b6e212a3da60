<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lakesync</groupId>
    <artifactId>lakesync-pinot-adapters</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lakesync-pinot-adapter-1.4</artifactId>
  <description>The adapter for Pinot 1.4.</description>

  <properties>
    <pinot.version>1.4.0</pinot.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.lakesync</groupId>
      <artifactId>lakesync-pinot-adapter-1.3</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.lakesync</groupId>
      <artifactId>lakesync-pinot-declarations</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-configuration2</artifactId>
      <version>2.12.0</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
