package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Vector;
import java.io.IOException;

/** Reads one column of one row group into vectors, in order and without the deleted rows. */
interface ColumnVectorReader {
  /**
   * How many of the next {@code rows} rows to put in a batch of about this many bytes. At least
   * one.
   */
  default int rowsThatFit(int rows, long bytes) throws IOException {
    return rows;
  }

  /** Reads the next rows, which may be no more than {@link #rowsThatFit} last returned. */
  Vector take(int rows) throws IOException;
}
