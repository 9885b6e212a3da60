package io.lakesync.core.segment;

import java.util.Arrays;

/** Gives each of some longs its place among the distinct ones. */
final class LongKeyRanker {
  /** The most that it takes: the keys and their ids, and the radix sort's arrays. */
  static final int HEAP_PER_KEY = 28;

  /** Keys are marked in a bitmap, and not sorted, if that takes at most this many bits a key. */
  private static final int DENSE_BITS = 64;

  private LongKeyRanker() {}

  /**
   * Moves the distinct keys, in order, to the start of their array, and returns their number.
   *
   * @param ids gets each key's place among them
   */
  static int rank(long[] keys, int[] ids) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (long key : keys) {
      min = Math.min(min, key);
      max = Math.max(max, key);
    }
    long span = max - min;
    return span >= 0 && span < (long) DENSE_BITS * keys.length
        ? rankByBitmap(keys, ids, min, span)
        : rankBySorting(keys, ids);
  }

  /** A key's place is the number of bits that are set before its own. */
  private static int rankByBitmap(long[] keys, int[] ids, long min, long span) {
    long[] present = new long[(int) (span >>> 6) + 1];
    for (long key : keys) {
      present[(int) ((key - min) >>> 6)] |= 1L << (key - min);
    }
    int[] before = new int[present.length];
    for (int word = 1; word < present.length; word++) {
      before[word] = before[word - 1] + Long.bitCount(present[word - 1]);
    }
    for (int i = 0; i < keys.length; i++) {
      long bit = keys[i] - min;
      int word = (int) (bit >>> 6);
      ids[i] = before[word] + Long.bitCount(present[word] & ((1L << bit) - 1));
    }
    int distinct = 0;
    for (int word = 0; word < present.length; word++) {
      for (long bits = present[word]; bits != 0; bits &= bits - 1) {
        keys[distinct++] = min + ((long) word << 6) + Long.numberOfTrailingZeros(bits);
      }
    }
    return distinct;
  }

  private static int rankBySorting(long[] keys, int[] ids) {
    int[] numbers = new int[keys.length];
    Arrays.setAll(numbers, number -> number);
    new RadixSort(keys, numbers).sort(0, keys.length);
    int distinct = 0;
    for (int i = 0; i < keys.length; i++) {
      if (distinct == 0 || keys[i] != keys[distinct - 1]) {
        keys[distinct++] = keys[i];
      }
      ids[numbers[i]] = distinct - 1;
    }
    return distinct;
  }
}
