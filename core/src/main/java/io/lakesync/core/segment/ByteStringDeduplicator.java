package io.lakesync.core.segment;

import static io.lakesync.core.segment.ByteStringDictionarySorter.lengthAt;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Finds repeated byte strings with a hash table, so that each is sorted only once. It gives up if
 * the first ones are nearly all distinct, or once the table is large. The sort then finds the other
 * repeats.
 */
final class ByteStringDeduplicator {
  private static final int SAMPLE = 1 << 14;
  private static final int MOST_SLOTS = 1 << 20;

  /** Random, so that no data can be crafted to collide. The sorted result does not depend on it. */
  private final long seed = ThreadLocalRandom.current().nextLong();

  private final byte[] data;

  /** A hash in the upper half and the value's start in the lower, or else zero. */
  private long[] slots = new long[16];

  private ByteStringDeduplicator(byte[] data) {
    this.data = data;
  }

  /**
   * Returns the starts of the values that are to be sorted.
   *
   * @param starts where each value is in the data; a repeated one's is changed to the first one's
   */
  static int[] distinct(byte[] data, int[] starts) {
    ByteStringDeduplicator table = new ByteStringDeduplicator(data);
    int[] kept = new int[starts.length];
    int size = 0;
    int next = 0;
    for (; next < starts.length && size < MOST_SLOTS / 2; next++) {
      if (next == SAMPLE && size >= SAMPLE * 9 / 10) {
        break;
      }
      int first = table.firstEqualTo(starts[next], size);
      if (first == starts[next]) {
        kept[size++] = first;
      }
      starts[next] = first;
    }
    System.arraycopy(starts, next, kept, size, starts.length - next);
    return size == next ? kept : Arrays.copyOf(kept, size + starts.length - next);
  }

  /** The array must go on for eight bytes after the value. */
  static long hash(byte[] source, int from, int length, long seed) {
    long hash = HashCommon.murmurHash3(seed + length + 1);
    int tail = from + (length & -Long.BYTES);
    for (int at = from; at < tail; at += Long.BYTES) {
      hash = HashCommon.murmurHash3(hash ^ BigEndianBytes.getLong(source, at));
    }
    long rest = BigEndianBytes.getLong(source, tail) & ~(-1L >>> (length % Long.BYTES * Byte.SIZE));
    return HashCommon.murmurHash3(hash ^ rest);
  }

  private int firstEqualTo(int start, int taken) {
    if (taken >= slots.length / 2) {
      grow();
    }
    int length = lengthAt(data, start);
    int hash = (int) hash(data, start, length, seed);
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (; slots[slot] != 0; slot = (slot + 1) & mask) {
      int known = (int) slots[slot];
      if ((int) (slots[slot] >>> Integer.SIZE) == hash
          && Arrays.equals(
              data, known, known + lengthAt(data, known), data, start, start + length)) {
        return known;
      }
    }
    slots[slot] = (long) hash << Integer.SIZE | start;
    return start;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[old.length * 4];
    int mask = slots.length - 1;
    for (long taken : old) {
      if (taken != 0) {
        int slot = (int) (taken >>> Integer.SIZE) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = taken;
      }
    }
  }
}
