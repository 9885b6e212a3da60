package io.lakesync.generator.status;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.wire.status.SnapshotVisibility;
import io.lakesync.generator.table.TableWithTaskEntry;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Snapshot;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Asks the source's history whether a mirror shows a given snapshot or a later one. */
public final class SnapshotVisibilityCheck {
  private static final String VERSION_OR_INSTANT = "[0-9]{1,18}";
  private static final SharedBackgroundSourceReads<SnapshotVisibility> READS =
      new SharedBackgroundSourceReads<>(HealthCheck.LONGEST_WAIT);

  private SnapshotVisibilityCheck() {}

  /** Reads the source, but lists no data files. */
  public static CompletableFuture<SnapshotVisibility> of(TableWithTaskEntry mirror, String wanted) {
    Optional<SnapshotStamp> shown =
        mirror
            .table()
            .store()
            .readOnlyView()
            .head(mirror.table().store())
            .map(Provenance.Head::stamp);
    if (shown.isEmpty()) {
      return CompletableFuture.completedFuture(new SnapshotVisibility(false, true, null));
    }
    String id = shown.get().snapshotId();
    return READS.join(
        mirror,
        List.of(shown, wanted),
        () ->
            new SnapshotVisibility(
                mirror.withSource((any, source) -> descends(source, shown.get(), wanted)),
                mayFollow(mirror.type(), wanted, id),
                id));
  }

  private static boolean descends(LakeTable source, SnapshotStamp shown, String ancestor) {
    Snapshot snapshot;
    try {
      snapshot = source.at(shown.snapshotId());
    } catch (LakeException noLongerReadable) {
      // A run takes the mirror on to a snapshot that can be read, or reports why it cannot.
      return false;
    }
    // A table that was dropped and created again has other snapshots under the same ids.
    return shown.matches(snapshot) && source.backlog(ancestor, snapshot).isPresent();
  }

  /** Whether a later commit could get the wanted id, so that it is worth waiting for. */
  static boolean mayFollow(TaskType type, String wanted, String shown) {
    boolean versionOrInstant = wanted.matches(VERSION_OR_INSTANT);
    return switch (type) {
      case DELTA -> versionOrInstant;
      case HUDI ->
          versionOrInstant
              && (!shown.matches(VERSION_OR_INSTANT)
                  || Long.parseLong(wanted) > Long.parseLong(shown));
      case ICEBERG -> false;
    };
  }
}
