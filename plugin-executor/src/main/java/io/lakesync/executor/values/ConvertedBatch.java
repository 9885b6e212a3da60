package io.lakesync.executor.values;

import io.lakesync.lake.api.Batch;
import org.jspecify.annotations.Nullable;

/**
 * Rows that {@link PinotBatchConverter} has made of one source batch.
 *
 * @param batch one vector for each Pinot column
 * @param sourceRows the source batch's row that each row came from, in ascending order; null if
 *     they are the source's rows, one for one
 */
@SuppressWarnings("ArrayRecordComponent") // The array is shared on purpose, to avoid a copy.
public record ConvertedBatch(Batch batch, int @Nullable [] sourceRows) {
  /** The source batch's row that this row came from. */
  public int sourceRow(int row) {
    return sourceRows == null ? row : sourceRows[row];
  }
}
