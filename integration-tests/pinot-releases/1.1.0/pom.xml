<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lakesync</groupId>
    <artifactId>lakesync-test-pinot-releases</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lakesync-test-pinot-1.1.0</artifactId>
  <packaging>pom</packaging>
  <description>The class path of Pinot 1.1.0's core.</description>

  <properties>
    <pinot.version>1.1.0</pinot.version>
  </properties>
</project>
