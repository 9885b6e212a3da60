package io.lakesync.core.wire.status;

import io.lakesync.core.mirror.MaskChoice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to {@code GET /lakesync/tables/{table}/health}: a mirror's status, held against its
 * source and its cluster. Times are epoch milliseconds on the controller's clock.
 *
 * @param table the table's name, without its type
 * @param source the source's latest snapshot, if it could be read
 * @param lag absent if the source could not be read, or the mirror has no snapshot
 * @param nextRun when the schedule fires next, if it will
 * @param problems why it is unavailable, failing or stalled
 * @param notices what else its operator should know
 * @param masks absent if the controller's jar is from before masks
 */
public record MirrorHealth(
    String table,
    State state,
    MirrorStatus status,
    @Nullable String source,
    @Nullable Lag lag,
    @Nullable Long nextRun,
    List<Finding> problems,
    List<Finding> notices,
    @Nullable Masks masks) {

  /** The first of these that holds. */
  public enum State {
    /** Queries cannot get all the rows that the mirror holds. */
    UNAVAILABLE,
    /** The last run failed, the next one would, or masked rows are overdue for erasure. */
    FAILING,
    /** Something in the cluster keeps runs from starting or finishing. */
    STALLED,
    /** {@code lakesync pause} keeps it from taking newer snapshots. */
    PAUSED,
    /** A swap is under way. */
    SYNCING,
    /** The next run has something to do. */
    BEHIND,
    /** It shows the snapshot that {@code lakesync.snapshot} names. */
    PINNED,
    CURRENT;

    public boolean needsAttention() {
      return this == UNAVAILABLE || this == FAILING || this == STALLED;
    }
  }

  /**
   * What the source has and the mirror lacks. A part that the source cannot tell is absent.
   *
   * @param millis the age of the oldest of those commits
   */
  public record Lag(@Nullable Long commits, @Nullable Long millis) {}

  /**
   * Whether the mirror uses masks, and what its visible segments hide.
   *
   * @param choice absent if the table is refused, or the source did not answer in time
   * @param segments the masked segments
   * @param rows the masked rows
   * @param since when the oldest of those rows was masked, if there is any
   * @param eraseBy when that row must be erased; absent also if the settings are refused
   */
  public record Masks(
      @Nullable MaskChoice choice,
      int segments,
      long rows,
      @Nullable Long since,
      @Nullable Long eraseBy) {}

  /**
   * One thing to know, and what to do about it.
   *
   * @param cause a name for programs to match, such as {@code NO_MINION}
   */
  public record Finding(String cause, String message) {}
}
