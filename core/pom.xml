<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lakesync</groupId>
    <artifactId>lakesync</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lakesync-core</artifactId>
  <description>A mirror's definition, filters, the planner, the swap protocol, a segment's bytes and the records that travel between processes. It names no class of Pinot's.</description>

  <dependencies>
    <dependency>
      <groupId>io.lakesync</groupId>
      <artifactId>lakesync-lake-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Every Pinot ships these libraries. The versions are those of the oldest. -->
    <dependency>
      <groupId>org.apache.calcite</groupId>
      <artifactId>calcite-babel</artifactId>
      <version>1.29.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil</artifactId>
      <version>8.2.3</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.roaringbitmap</groupId>
      <artifactId>RoaringBitmap</artifactId>
      <version>0.9.28</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>${slf4j.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.quartz-scheduler</groupId>
      <artifactId>quartz</artifactId>
      <version>2.3.2</version>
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
