package io.lakesync.executor.segment;

import io.lakesync.core.plan.SegmentBuildWeightTracker;

/** A planned segment has turned out too large to build, and the next plan must cut it smaller. */
@SuppressWarnings("serial") // It is caught within the task, and never serialized.
public final class OverweightSegmentException extends Exception {
  private final SegmentBuildWeightTracker weigher;
  private final int pieces;

  OverweightSegmentException(SegmentBuildWeightTracker weigher, int pieces) {
    this.weigher = weigher;
    this.pieces = pieces;
  }

  /** It has seen all the rows. */
  public SegmentBuildWeightTracker weigher() {
    return weigher;
  }

  /** The fewest pieces that the rows must be cut into, whatever their weight. */
  public int pieces() {
    return pieces;
  }
}
