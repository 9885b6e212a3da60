package io.lakesync.core.plan;

import io.lakesync.core.plan.provenance.FileWeights;

/**
 * How much of the source one read may take, which makes one segment, or one for each partition.
 *
 * @param bytes of the source's files
 * @param weight of their rows, as {@link FileWeights} counts it
 */
public record SegmentSizeLimits(long bytes, long weight) {
  /** A minion gives up a read that turns out to weigh this many times the limit. */
  static final int TOLERATED_EXCESS = 2;

  /** A minion spools a whole read to its disk, so with more partitions the segments get smaller. */
  private static final int MOST_TARGETS_PER_READ = 8;

  /** A lower limit on weight would only cut rows into segments that are not worth having. */
  private static final long LEAST_WEIGHT = 1 << 20;

  public static SegmentSizeLimits of(long targetSize, int partitions) {
    long weight = Math.max(LEAST_WEIGHT, targetSize);
    int targets = targetsPerRead(partitions);
    return new SegmentSizeLimits(targetSize * targets, weight * targets);
  }

  /** How many full segments' worth of the source one read takes. */
  static int targetsPerRead(int partitions) {
    return Math.min(partitions, MOST_TARGETS_PER_READ);
  }

  /** How much of {@link #bytes} a file takes up: more than its size, if its weight calls for it. */
  public long sizeOf(long fileBytes, long fileWeight) {
    return Math.max(fileBytes, (long) ((double) fileWeight / weight * bytes));
  }

  /** Into how many parts a file of this weight must be split. */
  long partsByWeight(long fileWeight) {
    return (fileWeight + weight - 1) / weight;
  }
}
