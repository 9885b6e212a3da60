package io.lakesync.core.segment;

/**
 * The counts by which a column's encoding is chosen, and which its metadata records.
 *
 * @param values as many as the rows, unless it is a multi-value column
 * @param cardinality the number of distinct values
 * @param longestValueBytes 0 for a type of fixed width
 * @param longestList the most values in one row; 0 in a column of single values
 * @param longestRowBytes the most bytes in one row's values; 0 for a type of fixed width
 */
public record ColumnCountsAndLengths(
    int rows,
    int values,
    int cardinality,
    boolean sorted,
    int longestValueBytes,
    int longestList,
    int longestRowBytes) {
  /** The width of a packed dictionary id. */
  public int bitsPerId() {
    return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(1, cardinality - 1));
  }
}
