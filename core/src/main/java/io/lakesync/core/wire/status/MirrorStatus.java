package io.lakesync.core.wire.status;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The answer to {@code GET /lakesync/tables/{table}/status}. Times are epoch milliseconds on the
 * controller's clock. A table that is unknown or is no mirror gets 404, with a {@link Failure}.
 *
 * <p>To sync, note {@code now} from a first answer, then poll. Once {@link #caughtUpTo} that time,
 * it is done; once {@link #failureSince} has something, it has failed. Until then, trigger a run
 * with {@code POST /tasks/schedule?taskType=…&tableName=…} at once, and again every second or so. A
 * trigger that comes while a swap is under way does nothing.
 *
 * @param table the table's name with its type, as {@code /tasks/schedule} wants it
 * @param taskType likewise
 * @param snapshot the snapshot that queries see, if any
 * @param currentAsOf queries see every commit made before this time, or if the mirror is pinned
 *     they saw its pinned snapshot then; 0 if that is not known
 * @param swap the open swap, if any
 * @param failure the last failure, unless the mirror has caught up, got further or been edited
 *     since
 * @param pin the value of {@code lakesync.snapshot}, if it is set
 * @param outage whatever keeps queries from getting the snapshot's rows, if anything does
 * @param pause present if an operator has paused the mirror, or stopped the queue that its open
 *     swap waits in
 */
public record MirrorStatus(
    String table,
    String taskType,
    long now,
    @Nullable String snapshot,
    long currentAsOf,
    @Nullable Swap swap,
    @Nullable Failure failure,
    int liveMinions,
    @Nullable String pin,
    MirrorHealth.@Nullable Finding outage,
    MirrorHealth.@Nullable Finding pause) {

  /**
   * An open swap's progress.
   *
   * @param load null until a task has read rows
   */
  public record Swap(String id, String snapshot, int segments, int uploaded, @Nullable Load load) {
    /** A swap whose tasks have read no rows yet. */
    public Swap(String id, String snapshot, int segments, int uploaded) {
      this(id, snapshot, segments, uploaded, null);
    }
  }

  /**
   * How fast an open swap is being built.
   *
   * @param rows how many its tasks have read from the source
   * @param rowsPerSecond the average since it opened
   * @param millisLeft an estimate; null until a task has uploaded a segment
   */
  public record Load(long rows, long rowsPerSecond, @Nullable Long millisLeft) {
    /** Takes the segments that are left to cost what those that were built did. */
    public static Load estimate(long millisOpen, long rows, long segmentsBuilt, long segmentsLeft) {
      long millis = Math.max(1, millisOpen);
      return new Load(
          rows,
          rows * 1000 / millis,
          segmentsBuilt == 0 ? null : millis * segmentsLeft / segmentsBuilt);
    }
  }

  /**
   * What went wrong, in plain words.
   *
   * @param asOf when the failed run looked at the source for its snapshot; 0 for a compaction that
   *     could not be planned
   */
  public record Failure(String message, long asOf) {}

  public boolean caughtUpTo(long time) {
    return currentAsOf >= time;
  }

  public Optional<String> failureSince(long time) {
    return Optional.ofNullable(failure).filter(f -> f.asOf() >= time).map(Failure::message);
  }
}
