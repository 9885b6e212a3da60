package io.lakesync.generator.pinot;

import java.util.Collection;

/** The rows of one or more segments, and the bytes of their archives in the deep store. */
public record SegmentRowsAndBytes(long rows, long bytes) {
  public static SegmentRowsAndBytes total(Collection<SegmentRowsAndBytes> sizes) {
    return new SegmentRowsAndBytes(
        sizes.stream().mapToLong(SegmentRowsAndBytes::rows).sum(),
        sizes.stream().mapToLong(SegmentRowsAndBytes::bytes).sum());
  }
}
