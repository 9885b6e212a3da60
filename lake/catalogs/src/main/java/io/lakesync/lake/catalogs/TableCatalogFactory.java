package io.lakesync.lake.catalogs;

import io.lakesync.lake.api.Location;
import io.lakesync.lake.catalogs.client.CatalogOptions;
import io.lakesync.lake.catalogs.client.TableCatalog;
import io.lakesync.lake.catalogs.metastore.GlueCatalog;
import io.lakesync.lake.catalogs.metastore.HiveMetastoreCatalog;
import io.lakesync.lake.catalogs.unity.UnityCatalog;

/** Makes the client for a named table's catalog. Iceberg's REST catalog is not among them. */
public final class TableCatalogFactory {
  private TableCatalogFactory() {}

  /**
   * Makes no request.
   *
   * @param preferredFormat what a table counts as if the catalog lists it in two formats
   */
  public static TableCatalog of(Location location, String preferredFormat) {
    CatalogOptions options = new CatalogOptions(location);
    return switch (options.type()) {
      case "glue" -> new GlueCatalog(options, preferredFormat);
      case "hive" -> new HiveMetastoreCatalog(options, preferredFormat);
      case "unity" -> new UnityCatalog(options);
      default -> throw new IllegalArgumentException("No catalog of type " + options.type());
    };
  }
}
