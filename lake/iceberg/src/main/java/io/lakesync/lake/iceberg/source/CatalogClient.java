package io.lakesync.lake.iceberg.source;

import io.lakesync.lake.catalogs.client.VendedCredentials;
import java.util.function.Function;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;

/**
 * Looks up one table by name in an Iceberg catalog. Its error messages never quote the catalog's
 * response, which may hold secrets.
 */
interface CatalogClient {
  /**
   * What the catalog says about the table.
   *
   * @param root the table's folder
   * @param metadata gives the current metadata, reading it from storage if the catalog only names
   *     the file
   */
  record Entry(String root, Function<FileIO, TableMetadata> metadata, VendedCredentials vended) {}

  Entry lookUp();
}
