package io.lakesync.lake.hudi;

import io.lakesync.lake.api.LakeFormat;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.catalogs.CatalogNamedTable;
import io.lakesync.lake.catalogs.client.CatalogOptions;
import io.lakesync.lake.hudi.table.HudiTableFolder;
import io.lakesync.lake.storage.TableStorage;

/** The entry point for Apache Hudi tables, of table versions 5 to 9. */
public final class HudiFormat implements LakeFormat {
  @Override
  public String name() {
    return "hudi";
  }

  @Override
  public boolean holdsTable(Location location) {
    return CatalogOptions.namesTable(location)
        || TableStorage.has(location, HudiTableFolder.METADATA);
  }

  @Override
  public LakeTable open(Location location) {
    return CatalogOptions.namesTable(location)
        ? new CatalogNamedTable(
            location, name(), (storage, entry) -> new HudiTable(location, storage))
        : new HudiTable(location, TableStorage.open(location));
  }
}
