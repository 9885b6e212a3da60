package io.lakesync.generator.status;

/**
 * A mirror's metrics, under {@code io.lakesync:type=Mirror,table="<name>"}. Only the controller
 * that leads the table has them. The totals are kept in ZooKeeper, so they outlive a change of
 * leader.
 */
public interface MirrorMXBean {
  /**
   * Since it was last known to be current; if it never was, since its config was saved. NaN while
   * it is pinned, since its runs then do not look for new commits.
   */
  double getLagSeconds();

  /** When it was last known to be current, in epoch seconds; 0 if it never was. */
  long getLastSuccessSeconds();

  /** Whether the table is disabled, or has a segment that no server has online. */
  boolean isUnavailable();

  /** Whether the mirror's status has a failure. */
  boolean isFailing();

  boolean isStalled();

  boolean isPinned();

  boolean isPaused();

  long getFailures();

  long getSwaps();

  long getRowsBuilt();

  long getBytesBuilt();

  /** The rows that all committed swaps have masked, whether or not they are erased by now. */
  long getRowsNewlyMasked();

  long getMaskedSegments();

  /** The rows that the visible segments hide now. */
  long getMaskedRows();

  /** How long the oldest of those rows has been masked; 0 if there is none. */
  long getOldestMaskSeconds();

  /**
   * Whether a row has been masked for longer than {@code lakesync.eraseWithin}, or is masked while
   * refused settings stop all compaction.
   */
  boolean isErasureOverdue();
}
