<?xml version="1.0" encoding="UTF-8"?>
<!-- Hides Hadoop's file of this name, as the two beside it do. Spark and Hudi copy and compress
     every setting for every task, which for Hadoop's thousand defaults outweighs a small write. -->
<configuration>
  <property>
    <name>hadoop.tmp.dir</name>
    <value>${java.io.tmpdir}/hadoop</value>
  </property>
  <property>
    <name>fs.file.impl</name>
    <value>io.lakesync.testing.spark.NoChmodFileSystem</value>
  </property>
  <property>
    <name>fs.s3a.impl</name>
    <value>org.apache.hadoop.fs.s3a.S3AFileSystem</value>
  </property>
</configuration>
