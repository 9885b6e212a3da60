package io.lakesync.core.segment;

import java.io.IOException;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.List;

/** A column's distinct values in Pinot's order. A value's place is its id. */
public sealed interface SortedDictionary extends ColumnValuesById
    permits FixedWidthDictionary, VarLengthDictionary {
  @Override
  default int cardinality() {
    return size();
  }

  @Override
  default int compare(int id, int otherId) {
    return Integer.compare(id, otherId);
  }

  /** Compares one of its values with one of another dictionary of the same type. */
  int compare(int id, SortedDictionary other, int otherId);

  /** Writes it as a segment holds it. */
  Path writeTo(Path file) throws IOException;

  /** A copy that is not on the heap. */
  SortedDictionary copyTo(ScratchMemory scratch) throws IOException;

  /**
   * Joins dictionaries of this one's type into one that is not on the heap.
   *
   * @param places for each of them, its values' ids in the result
   */
  SortedDictionary join(
      List<SortedDictionary> parts, List<IntBuffer> places, int size, ScratchMemory scratch)
      throws IOException;
}
