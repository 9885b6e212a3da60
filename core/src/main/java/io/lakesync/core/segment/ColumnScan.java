package io.lakesync.core.segment;

import io.lakesync.core.segment.SpooledRowEntryNumbers.BlockReader;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.IntBuffer;
import java.util.BitSet;
import java.util.List;

/**
 * One pass over a column's rows, which finds its nulls and what its metadata must say. It ends as
 * soon as there is nothing more to learn.
 */
final class ColumnScan {
  private final ColumnValuesById values;
  private final IntBuffer ids;
  private final int nullEntry;
  private final long[] nulls;
  private final ColumnCountsAndLengths summary;
  private int row;
  private boolean sorted;
  private int lastId = -1;
  private int longestList;
  private long longestRowBytes;

  /** Takes the entry that null rows have, and no others; -1 if there are none. */
  ColumnScan(
      ValuesWithEntryIds<?> ranked,
      SpooledRowEntryNumbers codes,
      BlockReader blocks,
      boolean multiValue,
      int nullEntry) {
    this.values = ranked.values();
    this.ids = ranked.ids();
    this.nullEntry = nullEntry;
    this.nulls = new long[nullEntry < 0 ? 0 : codes.rows() / Long.SIZE + 1];
    this.sorted = !multiValue;
    this.longestRowBytes = values.longest();
    IntArrayList block = new IntArrayList();
    while ((multiValue || sorted || nullEntry >= 0) && blocks.next(block)) {
      if (multiValue) {
        lists(block.elements(), block.size());
      } else {
        singles(block.elements(), block.size());
      }
    }
    this.summary =
        new ColumnCountsAndLengths(
            codes.rows(),
            multiValue ? codes.count() - codes.rows() : codes.rows(),
            values.cardinality(),
            sorted,
            values.longest(),
            longestList,
            Math.toIntExact(longestRowBytes));
  }

  boolean hasNulls() {
    return nullEntry >= 0;
  }

  BitSet nulls() {
    return BitSet.valueOf(nulls);
  }

  ColumnCountsAndLengths summary() {
    return summary;
  }

  /** The least and the greatest value, with the one that stands for null. There must be rows. */
  List<Object> bounds() {
    return values instanceof SortedDictionary
        ? List.of(values.value(0), values.value(values.size() - 1))
        : extremesWithout(-1);
  }

  /** The least and the greatest value of the rows that are not null, if there are any. */
  List<Object> extremes() {
    return extremesWithout(nullEntry);
  }

  private List<Object> extremesWithout(int leftOut) {
    int least = -1;
    int greatest = -1;
    for (int entry = 0; entry < ids.capacity(); entry++) {
      if (entry != leftOut) {
        int id = ids.get(entry);
        least = least < 0 || values.compare(id, least) < 0 ? id : least;
        greatest = greatest < 0 || values.compare(id, greatest) > 0 ? id : greatest;
      }
    }
    return least < 0 ? List.of() : List.of(values.value(least), values.value(greatest));
  }

  private void singles(int[] codes, int count) {
    for (int i = 0; sorted && i < count; i++) {
      int id = ids.get(codes[i]);
      sorted = id == lastId || lastId < 0 || values.compare(lastId, id) <= 0;
      lastId = id;
    }
    for (int i = 0; nullEntry >= 0 && i < count; ) {
      int first = row + i;
      int end = Math.min(count, i + Long.SIZE - first % Long.SIZE);
      long word = 0;
      // With no branch, since scattered nulls cannot be predicted.
      for (int bit = first % Long.SIZE; i < end; i++, bit++) {
        word |= (long) (((codes[i] ^ nullEntry) - 1) >>> (Integer.SIZE - 1)) << bit;
      }
      nulls[first / Long.SIZE] |= word;
    }
    row += count;
  }

  private void lists(int[] codes, int count) {
    for (int at = 0; at < count; at += 1 + codes[at], row++) {
      long bytes = 0;
      for (int i = 1; i <= codes[at]; i++) {
        bytes += values.length(ids.get(codes[at + i]));
      }
      if (codes[at + 1] == nullEntry) {
        nulls[row / Long.SIZE] |= 1L << row;
      }
      longestList = Math.max(longestList, codes[at]);
      longestRowBytes = Math.max(longestRowBytes, bytes);
    }
  }
}
