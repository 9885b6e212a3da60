package io.lakesync.generator.pinot;

import java.util.Collection;

/** The rows of one or more segments, and the bytes of their archives in the deep store. */
public record SegmentSize(long rows, long bytes) {
  public static SegmentSize total(Collection<SegmentSize> sizes) {
    return new SegmentSize(
        sizes.stream().mapToLong(SegmentSize::rows).sum(),
        sizes.stream().mapToLong(SegmentSize::bytes).sum());
  }
}
