package io.lakesync.lake.parquet;

import java.util.BitSet;

/** Consecutive rows of a file, by their positions in it. The end is exclusive. */
public record RowRange(long start, long end) {
  /** Every row of a file whose row count is not known. */
  public static final RowRange ALL = new RowRange(0, Long.MAX_VALUE);

  public static final RowRange NONE = new RowRange(0, 0);

  public boolean contains(long position) {
    return position >= start && position < end;
  }

  /** Adds a row to a set that counts from this range's start, unless it lies outside the range. */
  public void addTo(BitSet rows, long position) {
    if (contains(position)) {
      rows.set(Math.toIntExact(position - start));
    }
  }
}
