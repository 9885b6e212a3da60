package io.lakesync.lake.api;

import java.util.Objects;

/**
 * A share of a slice's rows, which lets one large file become several segments. The file is divided
 * into {@code count} consecutive ranges, of which some may be empty. A slice that is not {@link
 * Slice#splittable} lies wholly in its first part. The rows that log records add or update are
 * spread over the parts by their keys.
 *
 * <p>The formulas must never change, because existing segments record their part only by its index,
 * count and cut.
 */
public record Part(int index, int count, Cut cut) {
  public static final Part WHOLE = new Part(0, 1);

  /** Where a file may be divided. */
  public enum Cut {
    /** Only between row groups, as {@link Part#holds} says. */
    ROW_GROUPS,
    /** At any stored row, as {@link Part#firstRow} says. Deleted rows count too. */
    ROWS
  }

  /**
   * Accepts null for the cut, which plans stored by an earlier release have. The only part of a
   * slice equals {@link #WHOLE}, whatever its cut.
   */
  public Part {
    if (index < 0 || index >= count) {
      throw new IllegalArgumentException("There is no part " + index + " among " + count);
    }
    cut = count == 1 ? Cut.ROW_GROUPS : Objects.requireNonNullElse(cut, Cut.ROW_GROUPS);
  }

  /** A part that is cut between row groups. */
  public Part(int index, int count) {
    this(index, count, Cut.ROW_GROUPS);
  }

  /** A part that is cut by rows, inside a row group too. */
  public static Part ofRows(int index, int count) {
    return new Part(index, count, Cut.ROWS);
  }

  /** Another part of the same division. */
  public Part withIndex(int other) {
    return new Part(other, count, cut);
  }

  /** Whether the row group with this index belongs to this part, if it is cut by row groups. */
  public boolean holds(int rowGroup, int rowGroups) {
    return (long) rowGroup * count / rowGroups == index;
  }

  /** The position of this part's first row in a file, if it is cut by rows. */
  public long firstRow(long storedRows) {
    return Math.multiplyExact(storedRows, index) / count;
  }

  /** The position after this part's last row in a file, if it is cut by rows. */
  public long endRow(long storedRows) {
    return Math.multiplyExact(storedRows, index + 1) / count;
  }
}
