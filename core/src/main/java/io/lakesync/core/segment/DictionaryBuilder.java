package io.lakesync.core.segment;

/**
 * Collects the values that one column's rows refer to, and sorts them into its dictionary. Each
 * value that is added is an entry, numbered as it comes. A value may have many entries, but only
 * because a live row has it: a source's dictionary may also hold deleted values.
 */
sealed interface DictionaryBuilder permits FixedWidthDictionaryBuilder, VarLengthDictionaryBuilder {
  /**
   * The column's dictionary.
   *
   * @param ids each entry's place in it
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Ranked(SortedDictionary dictionary, int[] ids) {}

  static DictionaryBuilder of(StoredType stored, BufferedFileOutput out) {
    return stored.isFixedWidth()
        ? new FixedWidthDictionaryBuilder(stored, out)
        : new VarLengthDictionaryBuilder(stored, out);
  }

  /** Adds a stored value, and returns an entry that has it. */
  int add(Object value);

  /** Adds it as an entry that no other call returns. */
  int addApart(Object value);

  /** Reports the entries, if any, that limit how Pinot can encode the column. */
  void noteHazards(NanNulAndLongValueTracker hazards, int column);

  int size();

  /** The most heap that {@link #rank} takes, besides the ids. */
  long heapToRank();

  /**
   * Reads the entries back, and sorts them.
   *
   * @param ampleHeap whether there is room for {@link #heapToRank}; else it saves heap, not time
   */
  Ranked rank(ColumnSpoolFile.Track written, boolean ampleHeap);
}
