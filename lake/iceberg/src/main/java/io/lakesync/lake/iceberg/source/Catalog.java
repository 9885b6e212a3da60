package io.lakesync.lake.iceberg.source;

import java.util.function.Function;
import org.apache.iceberg.TableMetadata;

/** What knows a table by its name. Its failures are refusals that quote nothing it answered. */
interface Catalog {
  /**
   * What the catalog says of the table.
   *
   * @param root the table's folder
   * @param metadata the current metadata, where that takes a reader of files
   */
  record Entry(String root, Function<StorageIo, TableMetadata> metadata, Grants grants) {}

  Entry lookUp();
}
