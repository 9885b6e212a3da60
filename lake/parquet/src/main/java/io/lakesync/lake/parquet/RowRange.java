package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Part;
import java.util.BitSet;

/** Consecutive rows of a file, by their positions in it. The end is exclusive. */
public record RowRange(long start, long end) {
  /** Every row of a file whose row count is not known. */
  public static final RowRange ALL = new RowRange(0, Long.MAX_VALUE);

  /** A part of a file that has no row groups, and so counts as one. */
  public static RowRange of(Part part, long storedRows) {
    if (part.cut() == Part.Cut.ROWS) {
      return new RowRange(part.firstRow(storedRows), part.endRow(storedRows));
    }
    return new RowRange(0, part.holds(0, 1) ? storedRows : 0);
  }

  public boolean contains(long position) {
    return position >= start && position < end;
  }

  /** Whether a row lies in this range, and is not in a set that counts from the range's start. */
  public boolean keeps(long position, BitSet skipped) {
    return contains(position)
        && (position - start >= skipped.length() || !skipped.get((int) (position - start)));
  }

  /** Adds a row to a set that counts from this range's start, unless it lies outside the range. */
  public void addTo(BitSet rows, long position) {
    if (contains(position)) {
      rows.set(Math.toIntExact(position - start));
    }
  }
}
