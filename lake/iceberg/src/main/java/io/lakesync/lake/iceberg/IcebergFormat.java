package io.lakesync.lake.iceberg;

import io.lakesync.lake.api.LakeFormat;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.iceberg.source.Source;

/** Apache Iceberg, format versions 1 to 3. */
public final class IcebergFormat implements LakeFormat {
  /** One for the process, because a minion's tasks share its heap. */
  private static final Allowance KEY_MEMORY = new Allowance(Runtime.getRuntime().maxMemory() / 3);

  @Override
  public String name() {
    return "iceberg";
  }

  @Override
  public boolean holdsTable(Location location) {
    try (Source source = Source.of(location)) {
      return new Faults(location, source).explained(source::exists);
    }
  }

  @Override
  public LakeTable open(Location location) {
    return new IcebergTable(location, KEY_MEMORY);
  }
}
