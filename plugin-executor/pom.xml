<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lakesync</groupId>
    <artifactId>lakesync</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lakesync-plugin-executor</artifactId>
  <description>The minion side: builds and uploads segments.</description>

  <dependencies>
    <dependency>
      <groupId>io.lakesync</groupId>
      <artifactId>lakesync-pinot-common</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.lakesync</groupId>
      <artifactId>lakesync-pinot-declarations</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.pinot</groupId>
      <artifactId>pinot-minion</artifactId>
      <version>${pinot.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
