<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lakesync</groupId>
    <artifactId>lakesync</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lakesync-pinot</artifactId>
  <packaging>pom</packaging>
  <description>The boundary around Pinot: what both plugins need of it, and what differs between its releases.</description>

  <modules>
    <module>declarations</module>
    <module>declarations-1.6</module>
    <module>common</module>
    <module>adapters</module>
  </modules>
</project>
