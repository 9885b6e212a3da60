package io.lakesync.core.plan.provenance;

import io.lakesync.core.Hashes;
import io.lakesync.lake.api.Snapshot;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/**
 * The snapshot that a swap sets out to mirror.
 *
 * @param asOf a time, in epoch milliseconds, since which no earlier snapshot was the one to mirror
 */
public record SnapshotStamp(String snapshotId, String snapshotHash, long asOf) {
  public static SnapshotStamp of(Snapshot snapshot, long asOf) {
    return new SnapshotStamp(snapshot.id(), Hashes.ofSnapshot(snapshot), asOf);
  }

  /** The current date of a filter, which is thus the same for all of a swap's tasks. */
  public LocalDate day() {
    return LocalDate.ofInstant(Instant.ofEpochMilli(asOf), ZoneOffset.UTC);
  }

  public boolean matches(Snapshot snapshot) {
    return snapshotHash.equals(Hashes.ofSnapshot(snapshot));
  }
}
