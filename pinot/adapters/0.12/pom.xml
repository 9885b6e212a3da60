<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lakesync</groupId>
    <artifactId>lakesync-pinot-adapters</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lakesync-pinot-adapter-0.12</artifactId>
  <description>The adapter for Pinot 0.12.</description>

  <properties>
    <pinot.version>0.12.1</pinot.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.lakesync</groupId>
      <artifactId>lakesync-pinot-adapter-0.11</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.lakesync</groupId>
      <artifactId>lakesync-pinot-declarations</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
