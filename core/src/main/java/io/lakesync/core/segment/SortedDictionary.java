package io.lakesync.core.segment;

import java.io.IOException;
import java.nio.file.Path;

/** A column's distinct values in Pinot's order. A value's place is its id. */
public sealed interface SortedDictionary permits FixedWidthDictionary, VarLengthDictionary {
  int size();

  /** The value as an object of the class that Pinot's rows use for it. */
  Object value(int id);

  /** The bytes of a value of varying width, else 0. */
  int length(int id);

  /** The greatest {@link #length}. */
  int longest();

  /** Writes it as a segment holds it. */
  Path writeTo(Path file) throws IOException;
}
