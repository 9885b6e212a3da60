package io.lakesync.lake.iceberg;

import io.lakesync.lake.api.LakeFormat;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.iceberg.reading.DeleteKeyMemoryBudget;
import io.lakesync.lake.iceberg.source.TableMetadataAndStorage;

/** The entry point for Apache Iceberg tables, of format versions 1 to 3. */
public final class IcebergFormat implements LakeFormat {
  /** One budget for the whole process, because a minion's tasks share its heap. */
  private static final DeleteKeyMemoryBudget KEY_MEMORY =
      new DeleteKeyMemoryBudget(Runtime.getRuntime().maxMemory() / 3);

  @Override
  public String name() {
    return "iceberg";
  }

  @Override
  public boolean holdsTable(Location location) {
    try (TableMetadataAndStorage source = TableMetadataAndStorage.of(location)) {
      return new IcebergErrorExplainer(location, source).explained(source::exists);
    }
  }

  @Override
  public LakeTable open(Location location) {
    return new IcebergTable(location, KEY_MEMORY);
  }
}
