package io.lakesync.executor.rows;

import io.lakesync.core.filter.SelectedRowsCopier;
import io.lakesync.lake.api.Batch;
import java.util.Arrays;

/**
 * Converted rows, with the place in the source that each came from.
 *
 * @param slice the position of their slice among those that are being read
 * @param batch one vector for each Pinot column
 * @param rowNumbers for each row, how many rows the slice gave before its source row; empty if no
 *     row map is wanted
 */
@SuppressWarnings("ArrayRecordComponent") // The array is shared on purpose, to avoid a copy.
public record NumberedBatch(int slice, Batch batch, long[] rowNumbers) {
  /** A copy of the rows at these positions. */
  NumberedBatch select(int[] rows) {
    long[] numbers = new long[rowNumbers.length == 0 ? 0 : rows.length];
    Arrays.setAll(numbers, i -> rowNumbers[rows[i]]);
    return new NumberedBatch(slice, new SelectedRowsCopier(rows).of(batch), numbers);
  }
}
