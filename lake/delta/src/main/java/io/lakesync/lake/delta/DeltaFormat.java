package io.lakesync.lake.delta;

import io.lakesync.lake.api.LakeFormat;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.storage.TableStorage;

/** The entry point for Delta Lake tables. */
public final class DeltaFormat implements LakeFormat {
  @Override
  public String name() {
    return "delta";
  }

  @Override
  public boolean holdsTable(Location location) {
    return TableStorage.has(location, "_delta_log");
  }

  @Override
  public LakeTable open(Location location) {
    return new DeltaTable(TableStorage.open(location));
  }
}
