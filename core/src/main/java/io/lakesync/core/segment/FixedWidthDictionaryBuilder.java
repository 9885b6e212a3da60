package io.lakesync.core.segment;

import io.lakesync.core.segment.ColumnSpoolFile.Chunk;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The entries of a column of fixed width, each as a key that sorts as its value does. */
final class FixedWidthDictionaryBuilder extends DictionaryBuilder {
  private static final int RECENT_BITS = 10;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** Keeps a column with few values, or with runs of one, from having an entry for every row. */
  private final long[] recentKeys = new long[1 << RECENT_BITS];

  private final int[] recentEntries = new int[1 << RECENT_BITS];
  private final Set<Double> zerosAndNan = new HashSet<>();

  FixedWidthDictionaryBuilder(StoredType type, ColumnSpoolFile spool) {
    super(type, spool);
    Arrays.fill(recentEntries, -1);
  }

  int addWhole(long key) {
    int slot = (int) ((key * GOLDEN_RATIO) >>> (Long.SIZE - RECENT_BITS));
    if (recentKeys[slot] != key || recentEntries[slot] < 0) {
      recentKeys[slot] = key;
      recentEntries[slot] = append(key);
    }
    return recentEntries[slot];
  }

  int addFloating(double value) {
    int known = size();
    int entry = addWhole(FixedWidthDictionary.keyOf(value));
    if (size() > known) {
      note(value);
    }
    return entry;
  }

  @Override
  int add(Object value) {
    Number number = (Number) value;
    return isFloating() ? addFloating(number.doubleValue()) : addWhole(number.longValue());
  }

  @Override
  int addApart(Object value) {
    Number number = (Number) value;
    if (isFloating()) {
      note(number.doubleValue());
    }
    return append(
        isFloating() ? FixedWidthDictionary.keyOf(number.doubleValue()) : number.longValue());
  }

  @Override
  void noteHazards(NanNulAndLongValueTracker hazards, int column) {
    zerosAndNan.forEach(value -> hazards.add(column, value));
  }

  @Override
  long heapToRank(Chunk chunk) {
    return (long) chunk.count() * LongKeyRanker.HEAP_PER_KEY;
  }

  @Override
  ValuesWithEntryIds<SortedDictionary> rankOnHeap(List<Chunk> run, int entries) {
    LongBuffer keys = LongBuffer.allocate(entries);
    byte[] bytes = new byte[run.stream().mapToInt(Chunk::bytes).max().orElse(0)];
    for (Chunk chunk : run) {
      spool.read(chunk, bytes, 0);
      keys.put(ByteBuffer.wrap(bytes, 0, chunk.bytes()).asLongBuffer());
    }
    int[] ids = new int[entries];
    int distinct = LongKeyRanker.rank(keys.array(), ids);
    return new ValuesWithEntryIds<>(
        new FixedWidthDictionary(type, keys, distinct), IntBuffer.wrap(ids));
  }

  private boolean isFloating() {
    return type == StoredType.FLOAT || type == StoredType.DOUBLE;
  }

  private void note(double value) {
    if (value == 0 || Double.isNaN(value)) {
      zerosAndNan.add(value);
    }
  }

  private int append(long key) {
    int entry = beginEntry();
    out.putLong(key);
    return entry;
  }
}
