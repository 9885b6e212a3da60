package io.lakesync.lake.parquet.pages;

import io.lakesync.lake.api.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;

/** Collects binaries, and gives them out as {@link Vector.Bytes}. */
@SuppressWarnings("ByteBufferBackingArray") // Pages are on the heap, and their offset is added.
public final class BinaryValueBuffer implements ValueBuffer {
  /** The last two offsets stay 0, and are the empty value that stands for a null. */
  private final int[] offsets;

  private byte[] data;
  private int size;

  BinaryValueBuffer(int capacity, int expectedBytes) {
    offsets = new int[capacity + 3];
    data = new byte[expectedBytes];
  }

  void add(byte[] from, int start, int length) {
    offsets[size + 1] = copyIn(from, start, length);
    size++;
  }

  /** Adds values of one width that follow one another. */
  void addAll(ByteBuffer values, int width, int count) {
    copyIn(values.array(), values.arrayOffset(), width * count);
    for (int i = 0; i < count; i++, size++) {
      offsets[size + 1] = offsets[size] + width;
    }
  }

  private int copyIn(byte[] from, int start, int length) {
    int at = offsets[size];
    int end = Math.addExact(at, length);
    if (end > data.length) {
      data = Arrays.copyOf(data, Math.max(end, data.length + data.length / 2));
    }
    System.arraycopy(from, start, data, at, length);
    return end;
  }

  @Override
  public int roomFor(PageValueDecoder page, int count, long bytes) {
    return offsets[size] > bytes ? 0 : page.binariesWithin(count, bytes - offsets[size]);
  }

  @Override
  public void append(PageValueDecoder page, int count) {
    page.readBinaries(this, count);
  }

  @Override
  public Vector first(int count) {
    return new Vector.Bytes(
        Arrays.copyOf(data, offsets[count]), Arrays.copyOf(offsets, count + 1), new BitSet(0));
  }

  @Override
  public int nullPlace() {
    return offsets.length - 2;
  }

  @Override
  public Vector gather(int[] places, int rows, BitSet nulls) {
    int[] ends = new int[rows + 1];
    int total = 0;
    int lastEnd = 0;
    for (int row = 0; row < rows; row++) {
      int end = offsets[places[row] + 1];
      total += end - offsets[places[row]];
      lastEnd = Math.max(lastEnd, end);
      ends[row + 1] = total;
    }
    if (total == lastEnd) {
      // No bytes are left out between the values.
      return new Vector.Bytes(Arrays.copyOf(data, total), ends, nulls);
    }
    byte[] gathered = new byte[total];
    for (int first = 0, row = 1; row <= rows; row++) {
      if (row == rows || places[row] != places[row - 1] + 1) {
        System.arraycopy(
            data, offsets[places[first]], gathered, ends[first], ends[row] - ends[first]);
        first = row;
      }
    }
    return new Vector.Bytes(gathered, ends, nulls);
  }

  @Override
  public void drop(int count) {
    int dropped = offsets[count];
    System.arraycopy(data, dropped, data, 0, offsets[size] - dropped);
    size -= count;
    for (int i = 1; i <= size; i++) {
      offsets[i] = offsets[i + count] - dropped;
    }
  }
}
