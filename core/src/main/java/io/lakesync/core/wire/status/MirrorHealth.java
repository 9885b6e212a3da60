package io.lakesync.core.wire.status;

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
 */
public record MirrorHealth(
    String table,
    State state,
    MirrorStatus status,
    @Nullable String source,
    @Nullable Lag lag,
    @Nullable Long nextRun,
    List<Finding> problems,
    List<Finding> notices) {

  /** The first of these that holds. */
  public enum State {
    /** Queries cannot get all the rows that the mirror holds. */
    UNAVAILABLE,
    /** The last run failed, or the next one would. */
    FAILING,
    /** Something in the cluster keeps runs from starting or finishing. */
    STALLED,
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
   * One thing to know, and what to do about it.
   *
   * @param cause a name for programs to match, such as {@code NO_MINION}
   */
  public record Finding(String cause, String message) {}
}
