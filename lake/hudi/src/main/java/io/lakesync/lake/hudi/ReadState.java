package io.lakesync.lake.hudi;

import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.common.Json;
import org.jspecify.annotations.Nullable;

/**
 * All that reading a snapshot needs from {@code .hoodie}, which a task therefore never consults.
 *
 * @param merge absent for a copy-on-write table
 */
record ReadState(
    Committed committed,
    TableSchema.Text schema,
    PartitionColumns partitioning,
    @Nullable MergeSettings merge) {
  static ReadState of(Snapshot snapshot) {
    return Json.read(snapshot.readState(), ReadState.class);
  }
}
