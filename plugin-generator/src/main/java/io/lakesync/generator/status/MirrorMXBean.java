package io.lakesync.generator.status;

/**
 * A mirror's metrics, under {@code io.lakesync:type=Mirror,table="<name>"}. Only the controller
 * that leads the table has them. The totals come from the ledger, so they outlive a change of
 * leader.
 */
public interface MirrorMXBean {
  /** Since it was last known to be current; if it never was, since its config was saved. */
  long getLagSeconds();

  /** When it was last known to be current, in epoch seconds; 0 if it never was. */
  long getLastSuccessSeconds();

  /** Whether a run or a task has failed since then. */
  boolean isFailing();

  boolean isStalled();

  boolean isPinned();

  long getFailures();

  long getSwaps();

  long getRowsBuilt();

  long getBytesBuilt();
}
