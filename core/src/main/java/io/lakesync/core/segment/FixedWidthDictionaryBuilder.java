package io.lakesync.core.segment;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** The entries of a column of fixed width, each as a key that sorts as its value does. */
final class FixedWidthDictionaryBuilder implements DictionaryBuilder {
  private static final int RECENT_BITS = 10;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
  private static final int HEAP_PER_ENTRY = 24;

  private final StoredType type;
  private final BufferedFileOutput out;

  /** Keeps a column with few values, or with runs of one, from having an entry for every row. */
  private final long[] recentKeys = new long[1 << RECENT_BITS];

  private final int[] recentEntries = new int[1 << RECENT_BITS];
  private final Set<Double> zerosAndNan = new HashSet<>();
  private int size;

  FixedWidthDictionaryBuilder(StoredType type, BufferedFileOutput out) {
    this.type = type;
    this.out = out;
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
    int known = size;
    int entry = addWhole(FixedWidthDictionary.keyOf(value));
    if (size > known) {
      note(value);
    }
    return entry;
  }

  @Override
  public int add(Object value) {
    Number number = (Number) value;
    return isFloating() ? addFloating(number.doubleValue()) : addWhole(number.longValue());
  }

  @Override
  public int addApart(Object value) {
    Number number = (Number) value;
    if (isFloating()) {
      note(number.doubleValue());
    }
    return append(
        isFloating() ? FixedWidthDictionary.keyOf(number.doubleValue()) : number.longValue());
  }

  @Override
  public void noteHazards(NanNulAndLongValueTracker hazards, int column) {
    zerosAndNan.forEach(value -> hazards.add(column, value));
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public long heapToRank() {
    return (long) size * HEAP_PER_ENTRY;
  }

  @Override
  public Ranked rank(ColumnSpoolFile.Track written, boolean ampleHeap) {
    return ampleHeap ? rankAll(written) : rankDistinct(written);
  }

  private Ranked rankAll(ColumnSpoolFile.Track written) {
    LongBuffer keys = LongBuffer.allocate(size);
    written.forEach(chunk -> keys.put(chunk.asLongBuffer()));
    return sorted(keys.array(), size);
  }

  /** Slower, but a value that comes again takes no more than its id. */
  private Ranked rankDistinct(ColumnSpoolFile.Track written) {
    Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();
    LongArrayList distinct = new LongArrayList();
    IntBuffer ids = IntBuffer.allocate(size);
    written.forEach(
        chunk -> {
          while (chunk.hasRemaining()) {
            long key = chunk.getLong();
            if (!numbers.containsKey(key)) {
              numbers.put(key, distinct.size());
              distinct.add(key);
            }
            ids.put(numbers.get(key));
          }
        });
    numbers.clear();
    numbers.trim();
    Ranked ranked = sorted(distinct.elements(), distinct.size());
    int[] places = ids.array();
    Arrays.setAll(places, entry -> ranked.ids()[places[entry]]);
    return new Ranked(ranked.dictionary(), places);
  }

  private Ranked sorted(long[] keys, int count) {
    int[] entries = new int[count];
    Arrays.setAll(entries, entry -> entry);
    new RadixSort(keys, entries).sort(0, count);

    int[] ids = new int[count];
    int distinct = 0;
    for (int i = 0; i < count; i++) {
      if (distinct == 0 || keys[i] != keys[distinct - 1]) {
        keys[distinct++] = keys[i];
      }
      ids[entries[i]] = distinct - 1;
    }
    return new Ranked(new FixedWidthDictionary(type, keys, distinct), ids);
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
    out.putLong(key);
    return size++;
  }
}
