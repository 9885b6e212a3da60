package io.lakesync.executor.verify;

import static io.lakesync.executor.verify.ValueHashFunctions.mix;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A digest of rows, made of sums of their hashes. It ignores row order, and counts duplicates. */
final class RowSetDigest {
  private long rows;
  private long rowHashSum;

  /** For each column, the sum of its values' hashes. */
  private final long[] columnSums;

  /**
   * For each column, the sum of the rows' hashes without it. It finds a column whose values are
   * right but in the wrong rows.
   */
  private final long[] sumsWithoutColumn;

  RowSetDigest(int width) {
    columnSums = new long[width];
    sumsWithoutColumn = new long[width];
  }

  long rows() {
    return rows;
  }

  /** Adds a row, given the hash of each of its values. */
  void add(long[] cells) {
    long row = 0;
    for (int i = 0; i < cells.length; i++) {
      row += mix(cells[i] + i);
    }
    rows++;
    rowHashSum += mix(row);
    for (int i = 0; i < cells.length; i++) {
      long cell = mix(cells[i] + i);
      columnSums[i] += cell;
      sumsWithoutColumn[i] += mix(row - cell);
    }
  }

  void add(RowSetDigest other) {
    addTimes(1, other);
  }

  void subtract(RowSetDigest other) {
    addTimes(-1, other);
  }

  private void addTimes(int factor, RowSetDigest other) {
    rows += factor * other.rows;
    rowHashSum += factor * other.rowHashSum;
    Arrays.setAll(columnSums, i -> columnSums[i] + factor * other.columnSums[i]);
    Arrays.setAll(
        sumsWithoutColumn, i -> sumsWithoutColumn[i] + factor * other.sumsWithoutColumn[i]);
  }

  boolean matches(RowSetDigest other) {
    return rows == other.rows
        && rowHashSum == other.rowHashSum
        && Arrays.equals(columnSums, other.columnSums);
  }

  /** The columns whose values differ, regardless of which rows hold them. */
  IntStream changedColumns(RowSetDigest other) {
    return IntStream.range(0, columnSums.length).filter(i -> columnSums[i] != other.columnSums[i]);
  }

  /** The columns without which the rows would match. */
  IntStream misplacedColumns(RowSetDigest other) {
    return IntStream.range(0, columnSums.length)
        .filter(i -> sumsWithoutColumn[i] == other.sumsWithoutColumn[i]);
  }
}
