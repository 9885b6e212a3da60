package io.lakesync.lake.parquet;

import io.lakesync.lake.common.BatchLimits;

/** What one column may put in a batch. It may pass the bytes by one value. */
record BatchColumnLimit(int rows, int bytes) {
  /** An even share for each of the columns, which have only so many rows to read. */
  static BatchColumnLimit of(int columns, int rowsToRead) {
    int bytes = BatchLimits.BATCH_BYTES / Math.max(1, columns);
    int rows = Math.min(BatchLimits.BATCH_ROWS, Math.min(rowsToRead, bytes / Long.BYTES));
    return new BatchColumnLimit(Math.max(1, rows), bytes);
  }
}
