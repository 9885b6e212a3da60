package io.lakesync.core.segment;

import io.lakesync.core.segment.ColumnSpoolFile.Chunk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Collects the values that one column's rows refer to, and sorts them into its dictionary. Each
 * value that is added is an entry, numbered as it comes. A value may have many entries, but only
 * because a live row has it: a source's dictionary may also hold deleted values.
 */
abstract sealed class DictionaryBuilder
    permits FixedWidthDictionaryBuilder, VarLengthDictionaryBuilder {
  /** A run is made of whole chunks, so a batch of long values is cut into several. */
  private static final int CHUNK_BYTES = 1 << 20;

  final StoredType type;
  final ColumnSpoolFile spool;
  final BufferedFileOutput out;
  final List<Chunk> chunks = new ArrayList<>();
  private int size;
  private long chunkStart;
  private int chunkEntries;

  DictionaryBuilder(StoredType type, ColumnSpoolFile spool) {
    this.type = type;
    this.spool = spool;
    this.out = spool.out();
  }

  static DictionaryBuilder of(StoredType type, ColumnSpoolFile spool) {
    return type.isFixedWidth()
        ? new FixedWidthDictionaryBuilder(type, spool)
        : new VarLengthDictionaryBuilder(type, spool);
  }

  /** Adds a stored value, and returns an entry that has it. */
  abstract int add(Object value);

  /** Adds it as an entry that no other call returns. */
  abstract int addApart(Object value);

  /** Reports the entries, if any, that limit how Pinot can encode the column. */
  abstract void noteHazards(NanNulAndLongValueTracker hazards, int column);

  /** The most heap that {@link #rankOnHeap} takes for a chunk. */
  abstract long heapToRank(Chunk chunk);

  /** Reads these chunks' entries back, and sorts them. */
  abstract ValuesWithEntryIds<SortedDictionary> rankOnHeap(List<Chunk> run, int entries);

  final int size() {
    return size;
  }

  /** Returns the number of the entry that is about to be written. */
  final int beginEntry() {
    if (out.position() - chunkStart >= CHUNK_BYTES) {
      endChunk();
    }
    if (chunkEntries++ == 0) {
      chunkStart = out.position();
    }
    return size++;
  }

  /** Must be called before anything else is written to the spool. */
  final void endChunk() {
    if (chunkEntries > 0) {
      chunks.add(spool.chunkFrom(chunkStart, chunkEntries));
      chunkEntries = 0;
    }
  }

  /** The heap that it would take to sort all entries at once. */
  final long heapToRank() {
    return chunks.stream().mapToLong(this::heapToRank).sum();
  }

  /** Sorts the entries: at once if the heap limit allows, and otherwise in runs. */
  final ValuesWithEntryIds<SortedDictionary> rank(ScratchMemory scratch) throws IOException {
    // Half the limit is left for the arrays that the scratch memory puts on the heap.
    long limit = scratch.heapLimit() / 2;
    if (chunks.isEmpty() || heapToRank() <= limit) {
      return rankOnHeap(chunks, size);
    }
    ExternalSortDictionaryBuilder runs = new ExternalSortDictionaryBuilder(size, scratch);
    for (int from = 0; from < chunks.size(); ) {
      int to = from;
      int entries = 0;
      long heap = 0;
      while (to < chunks.size() && (to == from || heap + heapToRank(chunks.get(to)) <= limit)) {
        heap += heapToRank(chunks.get(to));
        entries += chunks.get(to++).count();
      }
      runs.add(rankOnHeap(chunks.subList(from, to), entries));
      from = to;
    }
    return runs.merge();
  }
}
