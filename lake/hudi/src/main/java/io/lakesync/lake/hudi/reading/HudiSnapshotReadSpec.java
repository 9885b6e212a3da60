package io.lakesync.lake.hudi.reading;

import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.common.CanonicalJsonCodec;
import io.lakesync.lake.hudi.merging.MergeSettings;
import io.lakesync.lake.hudi.partitions.HudiPartitionColumns;
import io.lakesync.lake.hudi.schema.HudiTableSchema;
import io.lakesync.lake.hudi.timeline.CommittedInstants;
import org.jspecify.annotations.Nullable;

/**
 * Everything from {@code .hoodie} that reading a snapshot needs, so that a task never has to look
 * there. Its JSON is {@link Snapshot#readState}.
 *
 * @param merge null for a copy-on-write table
 */
public record HudiSnapshotReadSpec(
    CommittedInstants committed,
    HudiTableSchema.Serialized schema,
    HudiPartitionColumns partitioning,
    @Nullable MergeSettings merge) {
  public static HudiSnapshotReadSpec of(Snapshot snapshot) {
    return CanonicalJsonCodec.read(snapshot.readState(), HudiSnapshotReadSpec.class);
  }
}
