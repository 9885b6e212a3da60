package io.lakesync.executor.rows;

import io.lakesync.core.filter.SelectedRowsCopier;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Vector;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;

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
    SelectedRowsCopier copier = new SelectedRowsCopier(rows);
    // Several Pinot columns may come from one vector, which is then copied only once.
    IdentityHashMap<Vector, Vector> copies = new IdentityHashMap<>();
    List<Vector> columns =
        batch.columns().stream().map(vector -> copies.computeIfAbsent(vector, copier::of)).toList();
    return new NumberedBatch(slice, new Batch(rows.length, columns), numbers);
  }
}
