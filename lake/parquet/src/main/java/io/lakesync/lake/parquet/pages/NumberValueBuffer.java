package io.lakesync.lake.parquet.pages;

import io.lakesync.lake.api.Vector;
import java.util.Arrays;
import java.util.BitSet;

/** Collects numbers, and gives them out as {@link Vector.Longs}. */
final class NumberValueBuffer implements ValueBuffer {
  private final long[] values;
  private int size;

  NumberValueBuffer(int capacity) {
    values = new long[capacity + 1];
  }

  @Override
  public void append(PageValueDecoder page, int count) {
    page.readNumbers(values, size, size + count);
    size += count;
  }

  @Override
  public Vector first(int count) {
    return new Vector.Longs(Arrays.copyOf(values, count), new BitSet(0));
  }

  @Override
  public int nullPlace() {
    return values.length - 1;
  }

  @Override
  public Vector gather(int[] places, int rows, BitSet nulls) {
    long[] gathered = new long[rows];
    for (int row = 0; row < rows; row++) {
      gathered[row] = values[places[row]];
    }
    return new Vector.Longs(gathered, nulls);
  }

  @Override
  public void drop(int count) {
    size -= count;
    System.arraycopy(values, count, values, 0, size);
  }
}
