package io.lakesync.generator.controller;

import io.lakesync.core.Hashes;
import io.lakesync.generator.status.MaskErasureDeadlines;
import java.time.Duration;
import java.util.Set;

/** Decides when one mirror starts a compaction, and pauses after one that has changed nothing. */
final class CompactionStartDecider {
  static final Duration RETRY_AFTER = Duration.ofMinutes(1);

  private String triedShape = "";
  private long triedAt;

  /**
   * Whether to start one now. If so, it counts as tried.
   *
   * @param visible the segments that queries see, which have these masks
   * @param runOwed such a run goes first, unless erasure cannot wait: its snapshot may never load
   */
  boolean startsNow(
      MaskErasureDeadlines masks,
      Set<String> visible,
      boolean swapOpen,
      boolean runOwed,
      long now) {
    if (!(runOwed ? masks.isCompactionUrgent() : masks.isCompactionDue())) {
      return false;
    }
    String shape = Hashes.ofSegmentNames(visible);
    // An open swap may fail at any moment, and the next trigger would then take the slot again.
    boolean mustNotPause = swapOpen && masks.isCompactionUrgent();
    if (!mustNotPause && shape.equals(triedShape) && now - triedAt < RETRY_AFTER.toMillis()) {
      return false;
    }
    triedShape = shape;
    triedAt = now;
    return true;
  }
}
