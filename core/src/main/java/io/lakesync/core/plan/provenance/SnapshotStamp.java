package io.lakesync.core.plan.provenance;

import io.lakesync.core.Hashes;
import io.lakesync.lake.api.Snapshot;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/**
 * Identifies the snapshot that a swap mirrors, and says when it was chosen. The swap's head records
 * it.
 *
 * @param asOf when a run began to look for it, in epoch milliseconds. Unless the mirror is pinned,
 *     the snapshot has every commit made before then.
 */
public record SnapshotStamp(String snapshotId, String snapshotHash, long asOf) {
  public static SnapshotStamp of(Snapshot snapshot, long asOf) {
    return new SnapshotStamp(snapshot.id(), Hashes.ofSnapshot(snapshot), asOf);
  }

  /**
   * The value of {@code current_date} in a filter. Taken from here, it is the same for all of a
   * swap's tasks.
   */
  public LocalDate day() {
    return LocalDate.ofInstant(Instant.ofEpochMilli(asOf), ZoneOffset.UTC);
  }

  public boolean matches(Snapshot snapshot) {
    return snapshotHash.equals(Hashes.ofSnapshot(snapshot));
  }
}
