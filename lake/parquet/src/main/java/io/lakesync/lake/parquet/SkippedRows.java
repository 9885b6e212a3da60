package io.lakesync.lake.parquet;

import java.io.IOException;
import java.util.BitSet;

/** The stored rows of a file that a read leaves out, such as the deleted ones. */
public interface SkippedRows {
  SkippedRows NONE = range -> new BitSet();

  /** Those that lie in the range which is read, numbered from its start. */
  BitSet within(RowRange range) throws IOException;
}
