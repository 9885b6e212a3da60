package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Vector;
import java.io.IOException;

/** Reads the stored rows of one column of one row group into vectors, in order. */
interface ColumnVectorReader {
  /** Passes over the next rows. */
  void skip(int rows) throws IOException;

  /** Reads ahead, and says how many of the next rows fit in a batch. At least one does. */
  int rowsThatFit(int rows) throws IOException;

  /** Reads the next rows, which may be no more than {@link #rowsThatFit} last returned. */
  Vector take(BatchRowSelection rows);
}
