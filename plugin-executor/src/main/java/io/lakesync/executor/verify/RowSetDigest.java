package io.lakesync.executor.verify;

import static io.lakesync.executor.verify.ValueHashFunctions.mix;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Sums of hashes of rows. They do not depend on the rows' order, and they count duplicates. */
final class RowSetDigest {
  private long rows;
  private long whole;

  /** Each column by itself. */
  private final long[] columns;

  /** The rows without each column in turn, which shows whose values are in the wrong rows. */
  private final long[] without;

  RowSetDigest(int width) {
    columns = new long[width];
    without = new long[width];
  }

  long rows() {
    return rows;
  }

  /** Takes the hash of each of a row's cells. */
  void add(long[] cells) {
    long row = 0;
    for (int i = 0; i < cells.length; i++) {
      row += mix(cells[i] + i);
    }
    rows++;
    whole += mix(row);
    for (int i = 0; i < cells.length; i++) {
      long cell = mix(cells[i] + i);
      columns[i] += cell;
      without[i] += mix(row - cell);
    }
  }

  void add(RowSetDigest other) {
    rows += other.rows;
    whole += other.whole;
    Arrays.setAll(columns, i -> columns[i] + other.columns[i]);
    Arrays.setAll(without, i -> without[i] + other.without[i]);
  }

  boolean matches(RowSetDigest other) {
    return rows == other.rows && whole == other.whole && Arrays.equals(columns, other.columns);
  }

  /** The columns that have other values, whichever rows those are in. */
  IntStream changed(RowSetDigest other) {
    return IntStream.range(0, columns.length).filter(i -> columns[i] != other.columns[i]);
  }

  /** The columns without which the rows would match. */
  IntStream misplaced(RowSetDigest other) {
    return IntStream.range(0, columns.length).filter(i -> without[i] == other.without[i]);
  }
}
