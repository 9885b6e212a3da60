package io.lakesync.it.stores;

import io.lakesync.testing.Checkout;
import io.lakesync.testing.Lazy;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Spark;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiConsumer;

/** A table that Spark wrote to a local folder, to be copied to each store. */
record PortableTable(String format, Path folder, Rows rows) {
  /** With a checkpoint, a deletion vector, and folder names that a URL has to escape. */
  static final Lazy<PortableTable> DELTA = new Lazy<>(PortableTable::delta);

  /** Merge-on-read, with a log file. */
  static final Lazy<PortableTable> HUDI = new Lazy<>(PortableTable::hudi);

  TableDefinition at(String uri) {
    return TableDefinition.of(format, uri, rows.columns());
  }

  /** A sample from the checkout, with its own name and URI, and no cron to start stray runs. */
  TableDefinition sample(String folder, String uri) {
    TableDefinition sample = TableDefinition.read(Checkout.ROOT.resolve(folder), "orders");
    sample.entry().remove("schedule");
    return sample.named(at(uri).name()).source("uri", uri);
  }

  /** Hands over each file, with its path from the table's root. */
  void copy(BiConsumer<String, byte[]> store) {
    for (Path file : Checkout.files(folder)) {
      store.accept(
          folder.relativize(file).toString(), Unchecked.get(() -> Files.readAllBytes(file)));
    }
  }

  private static PortableTable delta() {
    Path folder = Checkout.folder("delta");
    String table = "delta.`" + folder + "`";
    Spark.DELTA.sql(
        "CREATE TABLE "
            + table
            + " USING delta PARTITIONED BY (region)"
            + " TBLPROPERTIES (delta.enableDeletionVectors = true, delta.checkpointInterval = 1)"
            + " AS SELECT id, sha2(CAST(id AS STRING), 512) AS status,"
            + " IF(id < 1500, 'north', 'a+b 100%') AS region FROM range(0, 1510, 1, 1)",
        "DELETE FROM " + table + " WHERE id = 7");
    return new PortableTable("delta", folder, Spark.DELTA.query("SELECT * FROM " + table));
  }

  private static PortableTable hudi() {
    Path folder = Checkout.folder("hudi");
    Spark.HUDI_1_2.sql(
        "CREATE TABLE on_every_store USING hudi PARTITIONED BY (region) LOCATION '"
            + folder.toUri()
            + "' TBLPROPERTIES (type = 'mor', primaryKey = 'id') AS SELECT id, 'placed' AS status,"
            + " IF(id < 3, 'north', 'south') AS region FROM range(6)",
        "UPDATE on_every_store SET status = 'paid' WHERE id = 1");
    return new PortableTable(
        "hudi", folder, Spark.HUDI_1_2.query("SELECT id, status, region FROM on_every_store"));
  }
}
