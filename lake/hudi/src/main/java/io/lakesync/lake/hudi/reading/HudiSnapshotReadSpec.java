package io.lakesync.lake.hudi.reading;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.common.CanonicalJsonCodec;
import io.lakesync.lake.common.ContentDigest;
import io.lakesync.lake.hudi.merging.MergeSettings;
import io.lakesync.lake.hudi.partitions.HudiPartitionColumns;
import io.lakesync.lake.hudi.schema.HudiSchemaWithNameHistory;
import io.lakesync.lake.hudi.timeline.CommittedInstants;
import org.jspecify.annotations.Nullable;

/**
 * Everything from {@code .hoodie} that reading a snapshot needs, so that a task never has to look
 * there. Its JSON is {@link Snapshot#readState}.
 *
 * @param merge null for a copy-on-write table
 * @param completedMillis when the last of its writes completed, by the storage's clock
 */
public record HudiSnapshotReadSpec(
    CommittedInstants committed,
    HudiSchemaWithNameHistory.Serialized schema,
    HudiPartitionColumns partitioning,
    @Nullable MergeSettings merge,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) long completedMillis) {

  /** The snapshot's fingerprint. It leaves out the time, which copying the table would change. */
  public String fingerprint() {
    return ContentDigest.of(
        CanonicalJsonCodec.write(
            new HudiSnapshotReadSpec(committed, schema, partitioning, merge, 0)));
  }

  public static HudiSnapshotReadSpec of(Snapshot snapshot) {
    return CanonicalJsonCodec.read(snapshot.readState(), HudiSnapshotReadSpec.class);
  }
}
