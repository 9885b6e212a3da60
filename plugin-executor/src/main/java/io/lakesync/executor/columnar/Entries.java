package io.lakesync.executor.columnar;

import io.lakesync.executor.segment.Oddities;
import org.apache.pinot.spi.data.FieldSpec.DataType;

/**
 * The values that one column's rows refer to, numbered as they come. A value may be there many
 * times, but only because a live row has it: a source's dictionary may also hold deleted values.
 */
sealed interface Entries permits NumberEntries, BlobEntries {
  /**
   * The column's dictionary.
   *
   * @param ids each entry's place in it
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Ranked(Dictionary dictionary, int[] ids) {}

  static Entries of(DataType stored, Output out) {
    return stored.isFixedWidth() ? new NumberEntries(stored, out) : new BlobEntries(stored, out);
  }

  /** Adds a stored value, and returns an entry that has it. */
  int add(Object value);

  /** Adds it as an entry that no other call returns. */
  int addApart(Object value);

  /** The values among them, if any, that decide how Pinot can encode the column. */
  void noteOddities(Oddities oddities, int column);

  int size();

  /** The most heap that {@link #rank} takes, besides the ids. */
  long heapToRank();

  /** Reads back what was written. */
  Ranked rank(Spool.Track written);
}
