package io.lakesync.executor.columnar;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.pinot.segment.spi.index.creator.ForwardIndexCreator;

/** A column's distinct values in Pinot's order. A value's place is its id. */
sealed interface Dictionary permits Numbers, Blobs {
  int size();

  /** In the class that Pinot's rows have it in. */
  Object value(int id);

  /** The bytes of a value of varying width, else 0. */
  int length(int id);

  /** The greatest {@link #length}. */
  int longest();

  /** Writes it as a segment holds it. */
  Path writeTo(Path file) throws IOException;

  /** Gives a raw index its next row. */
  void put(ForwardIndexCreator raw, int id);

  /** Gives a raw multi-value index its next row. */
  void putAll(ForwardIndexCreator raw, int[] ids);
}
