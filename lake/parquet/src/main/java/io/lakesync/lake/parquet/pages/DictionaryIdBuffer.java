package io.lakesync.lake.parquet.pages;

import io.lakesync.lake.api.Vector;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Collects the ids of a column chunk's dictionary-encoded pages, and gives them out as {@link
 * Vector.Coded}. An id counts as the bytes of its entry, since a batch's receiver may expand it.
 */
public final class DictionaryIdBuffer implements ValueBuffer {
  private final ColumnDictionary stored;
  private final Vector converted;
  private final int[] ids;
  private int size;

  /** How many ids have been added to {@link #countedBytes}, which is done only near the limit. */
  private int counted;

  private long countedBytes;

  /** The vectors will share {@code converted}, which is the dictionary in the requested type. */
  public DictionaryIdBuffer(ColumnDictionary stored, Vector converted, int capacity) {
    this.stored = stored;
    this.converted = converted;
    this.ids = new int[capacity + 1];
    ids[capacity] = -1;
  }

  @Override
  public int roomFor(PageValueDecoder page, int count, long bytes) {
    if ((long) (size + count) * stored.longest() <= bytes) {
      return count;
    }
    int[] offsets = ((Vector.Bytes) stored.values()).offsets();
    for (; counted < size; counted++) {
      countedBytes += offsets[ids[counted] + 1] - offsets[ids[counted]];
    }
    return countedBytes > bytes ? 0 : stored.entriesWithin(count, bytes - countedBytes);
  }

  @Override
  public void append(PageValueDecoder page, int count) {
    ((DictionaryEncodedValueDecoder) page).readIds(ids, size, size + count);
    size += count;
  }

  @Override
  public Vector first(int count) {
    return new Vector.Coded(Arrays.copyOf(ids, count), converted);
  }

  @Override
  public int nullPlace() {
    return ids.length - 1;
  }

  @Override
  public Vector gather(int[] places, int rows, BitSet nulls) {
    int[] gathered = new int[rows];
    for (int row = 0; row < rows; row++) {
      gathered[row] = ids[places[row]];
    }
    return new Vector.Coded(gathered, converted);
  }

  @Override
  public void drop(int count) {
    size -= count;
    System.arraycopy(ids, count, ids, 0, size);
    counted = 0;
    countedBytes = 0;
  }
}
