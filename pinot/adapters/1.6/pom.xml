<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lakesync</groupId>
    <artifactId>lakesync-pinot-adapters</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lakesync-pinot-adapter-1.6</artifactId>
  <description>What a server of Pinot 1.6 calls. It is compiled against 1.5, with declarations in place of the classes that changed.</description>

  <properties>
    <pinot.version>1.5.1</pinot.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.lakesync</groupId>
      <artifactId>lakesync-pinot-adapter-1.5</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Before Pinot, whose classes these replace. -->
    <dependency>
      <groupId>io.lakesync</groupId>
      <artifactId>lakesync-pinot-declarations-1.6</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.pinot</groupId>
      <artifactId>pinot-core</artifactId>
      <version>${pinot.version}</version>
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
