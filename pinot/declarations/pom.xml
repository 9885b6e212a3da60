<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lakesync</groupId>
    <artifactId>lakesync-pinot</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lakesync-pinot-declarations</artifactId>
  <description>Signatures from the Pinot releases and modules that the build cannot compile against. Never shipped.</description>

  <properties>
    <!-- The names are Pinot's. -->
    <checkstyle.skip>true</checkstyle.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.pinot</groupId>
      <artifactId>pinot-core</artifactId>
      <version>${pinot.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
