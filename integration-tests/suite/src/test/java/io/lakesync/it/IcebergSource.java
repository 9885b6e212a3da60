package io.lakesync.it;

import io.lakesync.testing.Checkout;
import io.lakesync.testing.Definition;
import io.lakesync.testing.Io;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Spark;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.hadoop.HadoopTables;

/**
 * An Iceberg table that Spark writes and reads.
 *
 * @param catalog a catalog of Spark's that is for this table alone
 * @param table its name in that catalog
 */
record IcebergSource(String uri, String catalog, String table) {
  static final String MERGE_ON_READ =
      "'write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read',"
          + " 'write.merge.mode' = 'merge-on-read'";

  private static final AtomicInteger CATALOGS = new AtomicInteger();

  /** A place for a table in a new folder. */
  static IcebergSource local() {
    return at("file:" + Checkout.folder("iceberg"));
  }

  /** A place for a table with a version hint. */
  static IcebergSource at(String uri) {
    int slash = uri.lastIndexOf('/');
    return new IcebergSource(
        uri,
        catalog(Map.of("type", "hadoop", "warehouse", uri.substring(0, slash))),
        "`" + uri.substring(slash + 1) + "`");
  }

  /** Gives Spark a new catalog, and returns its name. */
  static String catalog(Map<String, String> properties) {
    String name = "ice" + CATALOGS.incrementAndGet();
    String set = "SET `spark.sql.catalog." + name;
    Spark.ICEBERG.sql(
        set + "` = org.apache.iceberg.spark.SparkCatalog", set + ".cache-enabled` = false");
    properties.forEach((key, value) -> Spark.ICEBERG.sql(set + "." + key + "` = " + value));
    return name;
  }

  /** Rows in two regions, with some null amounts. */
  static String orders(int from, int to) {
    return "SELECT id, int(IF(id % 5 = 0, NULL, id * 7)) AS amount,"
        + " IF(id % 2 = 0, 'north', 'south') AS region FROM range("
        + from
        + ", "
        + to
        + ")";
  }

  String name() {
    return catalog + "." + table;
  }

  IcebergSource create(String clauses, String query) {
    return sql("CREATE TABLE $T USING iceberg " + clauses + " AS " + query);
  }

  /** Runs statements in which {@code $T} stands for the table. */
  IcebergSource sql(String... statements) {
    for (String statement : statements) {
      Spark.ICEBERG.sql(statement.replace("$T", name()));
    }
    return this;
  }

  /** Calls one of Iceberg's procedures on the table. */
  void call(String procedure, String... arguments) {
    sql(
        Stream.concat(Stream.of("table => '$T'"), Stream.of(arguments))
            .collect(
                Collectors.joining(", ", "CALL " + catalog + ".system." + procedure + "(", ")")));
  }

  Rows rows() {
    return query("SELECT * FROM $T");
  }

  Rows query(String sql) {
    return Spark.ICEBERG.query(sql.replace("$T", name()));
  }

  /** A Pinot table for these columns of it. */
  Definition definition(Rows rows) {
    return Definition.of("iceberg", uri, rows.columns());
  }

  /** A local table, for what Spark cannot write. */
  Table load() {
    return new HadoopTables(new Configuration()).load(uri);
  }

  /** Commits an equality delete file, as Flink would, to a table partitioned by region. */
  static void deleteByKey(Table table, String region, long... ids) {
    Schema key = table.schema().select("id");
    PartitionData partition = new PartitionData(table.spec().partitionType());
    partition.set(0, region);
    String path = table.location() + "/data/" + UUID.randomUUID() + ".parquet";
    Io.run(
        () -> {
          EqualityDeleteWriter<Record> writer =
              FormatModelRegistry.equalityDeleteWriteBuilder(
                      FileFormat.PARQUET,
                      Record.class,
                      EncryptedFiles.plainAsEncryptedOutput(table.io().newOutputFile(path)))
                  .schema(key)
                  .spec(table.spec())
                  .partition(partition)
                  .equalityFieldIds(key.findField("id").fieldId())
                  .build();
          try (writer) {
            Arrays.stream(ids)
                .forEach(id -> writer.write(GenericRecord.create(key).copy("id", id)));
          }
          table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
        });
  }
}
