package io.lakesync.core.segment;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.PinotColumn;

/** What one segment can hold. */
public final class SegmentLimits {
  static final int MAX_VALUE_BYTES = 64 << 20;

  /** The longest array that every JVM makes. */
  private static final int MAX_ROWS = Integer.MAX_VALUE - 8;

  /** Pinot's dictionary addresses its values with an int, and so does a mapped buffer. */
  private static final long MAX_BUFFER_BYTES = Integer.MAX_VALUE - 64;

  private SegmentLimits() {}

  public static void checkValue(PinotColumn column, int bytes) {
    if (bytes > MAX_VALUE_BYTES) {
      throw new Refusal(
          "A value for Pinot column \"%s\" is over the limit of 64 MiB. Leave the column out of the Pinot schema."
              .formatted(column.name()));
    }
  }

  /** Returns the size of a column's dictionary, or of another of its arrays, if that can be. */
  static int checkedBufferSize(long bytes) {
    if (bytes > MAX_BUFFER_BYTES) {
      throw new Refusal(
          "A column of one segment would have over 2 GB of distinct values, which Pinot cannot"
              + " hold. Lower lakesync.segment.targetSize.");
    }
    return (int) bytes;
  }

  public static void checkRows(long rows) {
    if (rows > MAX_ROWS) {
      throw new Refusal(
          "A segment would have more rows than Pinot allows. Lower lakesync.segment.targetSize.");
    }
  }
}
