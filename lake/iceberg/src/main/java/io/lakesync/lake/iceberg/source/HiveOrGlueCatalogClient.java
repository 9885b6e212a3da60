package io.lakesync.lake.iceberg.source;

import io.lakesync.lake.api.Location;
import io.lakesync.lake.catalogs.TableCatalogFactory;
import io.lakesync.lake.catalogs.client.CatalogOptions;
import io.lakesync.lake.catalogs.client.CatalogTable;

/** Looks up an Iceberg table in Glue or Hive Metastore, which name its metadata file. */
record HiveOrGlueCatalogClient(Location location) implements CatalogClient {
  @Override
  public Entry lookUp() {
    CatalogTable table =
        TableCatalogFactory.of(location, "iceberg").lookUp(new CatalogOptions(location).table());
    String file = table.locationFor("iceberg");
    return new Entry(
        file.replaceFirst("(/metadata)?/[^/]*$", ""),
        io -> MetadataFileReader.read(io, file),
        table.vended());
  }
}
