package io.lakesync.lake.parquet;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Which of some consecutive stored rows go into a batch.
 *
 * @param places of the selected rows among the stored ones, or null if all are selected
 */
@SuppressWarnings("ArrayRecordComponent") // Every column shares the array.
record BatchRowSelection(int stored, int selected, int @Nullable [] places) {
  /** Selects the rows {@code [first, first + stored)} that are not skipped. */
  static BatchRowSelection of(BitSet skipped, int first, int stored) {
    BitSet kept = skipped.get(first, first + stored);
    if (kept.isEmpty()) {
      return new BatchRowSelection(stored, stored, null);
    }
    kept.flip(0, stored);
    int[] places = new int[kept.cardinality()];
    int count = 0;
    for (int row = kept.nextSetBit(0); row >= 0; row = kept.nextSetBit(row + 1)) {
      places[count++] = row;
    }
    return new BatchRowSelection(stored, count, places);
  }

  /** The place among the stored rows of one of the batch's rows. */
  int placeOf(int row) {
    return places == null ? row : places[row];
  }
}
