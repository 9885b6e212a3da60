package io.lakesync.it.sources;

import io.lakesync.testing.Checkout;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Spark;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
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
public record IcebergSource(Spark spark, String uri, String catalog, String table)
    implements SparkTable {
  public static final String MERGE_ON_READ =
      "'write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read',"
          + " 'write.merge.mode' = 'merge-on-read'";

  private static final AtomicInteger CATALOGS = new AtomicInteger();

  public IcebergSource(String uri, String catalog, String table) {
    this(Spark.ICEBERG, uri, catalog, table);
  }

  /** A place for a table in a new folder. */
  public static IcebergSource local() {
    return local(Spark.ICEBERG);
  }

  public static IcebergSource local(Spark spark) {
    return at(spark, "file:" + Checkout.folder("iceberg"));
  }

  /** A place for a table with a version hint. */
  public static IcebergSource at(String uri) {
    return at(Spark.ICEBERG, uri);
  }

  private static IcebergSource at(Spark spark, String uri) {
    int slash = uri.lastIndexOf('/');
    return new IcebergSource(
        spark,
        uri,
        catalog(spark, Map.of("type", "hadoop", "warehouse", uri.substring(0, slash))),
        "`" + uri.substring(slash + 1) + "`");
  }

  /** Gives Spark a new catalog, and returns its name. */
  public static String catalog(Map<String, String> properties) {
    return catalog(Spark.ICEBERG, properties);
  }

  private static String catalog(Spark spark, Map<String, String> properties) {
    String name = "ice" + CATALOGS.incrementAndGet();
    String set = "SET `spark.sql.catalog." + name;
    spark.sql(set + "` = org.apache.iceberg.spark.SparkCatalog", set + ".cache-enabled` = false");
    properties.forEach((key, value) -> spark.sql(set + "." + key + "` = " + value));
    return name;
  }

  /** Rows in two regions, with some null amounts. */
  public static String orders(int from, int to) {
    return "SELECT id, int(IF(id % 5 = 0, NULL, id * 7)) AS amount,"
        + " IF(id % 2 = 0, 'north', 'south') AS region FROM range("
        + from
        + ", "
        + to
        + ")";
  }

  public String name() {
    return catalog + "." + table;
  }

  @Override
  public IcebergSource create(String clauses, String query) {
    return sql("CREATE TABLE $T USING iceberg " + clauses + " AS " + query);
  }

  @Override
  public IcebergSource sql(String... statements) {
    for (String statement : statements) {
      spark.sql(statement.replace("$T", name()));
    }
    return this;
  }

  /** Calls one of Iceberg's procedures on the table. */
  public void call(String procedure, String... arguments) {
    sql(
        Stream.concat(Stream.of("table => '$T'"), Stream.of(arguments))
            .collect(
                Collectors.joining(", ", "CALL " + catalog + ".system." + procedure + "(", ")")));
  }

  public Rows rows() {
    return query("SELECT * FROM $T");
  }

  @Override
  public Rows query(String sql) {
    return spark.query(sql.replace("$T", name()));
  }

  @Override
  public TableDefinition definition(Rows rows) {
    return TableDefinition.of("iceberg", uri, rows.columns());
  }

  /** A local table, for what Spark cannot write. */
  public Table load() {
    return new HadoopTables(new Configuration()).load(uri);
  }

  /** Commits an equality delete file, as Flink would, to a table partitioned by region. */
  public static void deleteByKey(Table table, String region, long... ids) {
    Schema key = table.schema().select("id");
    PartitionData partition = new PartitionData(table.spec().partitionType());
    partition.set(0, region);
    String path = table.location() + "/data/" + UUID.randomUUID() + ".parquet";
    Unchecked.run(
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
