package io.lakesync.lake.delta;

import io.lakesync.lake.api.LakeFormat;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.catalogs.CatalogNamedTable;
import io.lakesync.lake.catalogs.client.CatalogOptions;
import io.lakesync.lake.storage.TableStorage;
import java.util.Optional;

/**
 * The entry point for Delta Lake tables, which are given by their path or by their name in a
 * catalog.
 */
public final class DeltaFormat implements LakeFormat {
  @Override
  public String name() {
    return "delta";
  }

  @Override
  public boolean holdsTable(Location location) {
    return CatalogOptions.namesTable(location) || TableStorage.has(location, "_delta_log");
  }

  @Override
  public LakeTable open(Location location) {
    return CatalogOptions.namesTable(location)
        ? new CatalogNamedTable(
            location, name(), (storage, entry) -> new DeltaTable(storage, entry.commits()))
        : new DeltaTable(TableStorage.open(location), Optional.empty());
  }
}
