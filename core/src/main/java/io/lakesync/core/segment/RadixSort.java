package io.lakesync.core.segment;

/** Sorts keys, and with each key an item. Each pass looks only at the bits in which keys differ. */
final class RadixSort {
  private static final int FEW = 32;
  private static final int MAX_DIGIT_BITS = 11;

  private final long[] keys;
  private final int[] items;
  private final long[] movedKeys;
  private final int[] movedItems;

  RadixSort(long[] keys, int[] items) {
    this.keys = keys;
    this.items = items;
    this.movedKeys = new long[items.length];
    this.movedItems = new int[items.length];
  }

  void sort(int from, int to) {
    if (to - from <= FEW) {
      insertionSort(from, to);
      return;
    }
    long min = keys[from];
    long max = min;
    boolean sorted = true;
    for (int i = from + 1; i < to; i++) {
      sorted &= keys[i] >= max;
      min = Math.min(min, keys[i]);
      max = Math.max(max, keys[i]);
    }
    if (sorted) {
      return;
    }
    int bits = Long.SIZE - Long.numberOfLeadingZeros(max - min);
    int digitBits =
        Math.min(Integer.SIZE - Integer.numberOfLeadingZeros(to - from), MAX_DIGIT_BITS);
    int shift = Math.max(0, bits - digitBits);
    int start = from;
    for (int end : distribute(from, to, min, shift, 1 << (bits - shift))) {
      if (shift > 0 && end - start > 1) {
        sort(start, end);
      }
      start = end;
    }
  }

  /** Returns where each bucket ends. */
  private int[] distribute(int from, int to, long min, int shift, int buckets) {
    int[] next = new int[buckets];
    for (int i = from; i < to; i++) {
      next[(int) ((keys[i] - min) >>> shift)]++;
    }
    int start = from;
    for (int bucket = 0; bucket < buckets; bucket++) {
      int count = next[bucket];
      next[bucket] = start;
      start += count;
    }
    for (int i = from; i < to; i++) {
      int place = next[(int) ((keys[i] - min) >>> shift)]++;
      movedKeys[place] = keys[i];
      movedItems[place] = items[i];
    }
    System.arraycopy(movedKeys, from, keys, from, to - from);
    System.arraycopy(movedItems, from, items, from, to - from);
    return next;
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long key = keys[i];
      int item = items[i];
      int place = i;
      for (; place > from && keys[place - 1] > key; place--) {
        keys[place] = keys[place - 1];
        items[place] = items[place - 1];
      }
      keys[place] = key;
      items[place] = item;
    }
  }
}
