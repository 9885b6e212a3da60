<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lakesync</groupId>
    <artifactId>lakesync-pinot</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lakesync-pinot-declarations</artifactId>
  <description>The names of Pinot 1.x types that the plugin mentions, though it compiles against 0.11. Never shipped.</description>

  <properties>
    <!-- The names are Pinot's. -->
    <checkstyle.skip>true</checkstyle.skip>
  </properties>
</project>
