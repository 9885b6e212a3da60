package io.lakesync.core.segment;

import io.lakesync.core.Refusal;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Byte strings in one array, numbered as they come. A hash table gives a repeated one its old
 * number. If the first ones are nearly all distinct, the table is given up, and the sort finds the
 * repeats.
 */
final class DistinctByteStringCollector {
  /** Pinot's dictionary addresses its values and their offsets with an int. */
  private static final long MAX_BYTES = Integer.MAX_VALUE - 64;

  private static final int FIRST_BYTES = 1 << 20;
  private static final int SAMPLE = 1 << 14;
  private static final long MIXER = 0x9E3779B97F4A7C15L;
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Random, so that no data can be crafted to collide. The sorted result does not depend on it. */
  private final long seed = ThreadLocalRandom.current().nextLong();

  private final int offers;
  private final boolean roomForAll;
  private int offered;
  private boolean hashing = true;
  private long bytesToCome;
  private long bytesOffered;
  private byte[] data;
  private int[] offsets = new int[2];
  private int size;

  /** A hash in the upper half and the value's number plus one in the lower, or else zero. */
  private long[] slots = new long[16];

  /** Takes the number of calls of {@link #add} to come, and the sum of their lengths. */
  DistinctByteStringCollector(int offers, long bytes, boolean roomForAll) {
    this.roomForAll = roomForAll && bytes + (long) Integer.BYTES * offers <= MAX_BYTES;
    this.offers = offers;
    this.bytesToCome = bytes;
    this.data = new byte[(int) Math.min(bytes, FIRST_BYTES) + Long.BYTES];
  }

  /** Returns the value's number. Its array must go on for eight bytes after it. */
  int add(byte[] source, int from, int length) {
    bytesToCome -= length;
    bytesOffered += length;
    if (++offered == SAMPLE) {
      hashing = !roomForAll || size < SAMPLE * 9 / 10;
    }
    if (!hashing) {
      append(source, from, length);
      return size - 1;
    }
    int hash = hash(source, from, length);
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (; slots[slot] != 0; slot = (slot + 1) & mask) {
      int known = (int) slots[slot] - 1;
      if ((int) (slots[slot] >>> Integer.SIZE) == hash
          && Arrays.equals(data, offsets[known], offsets[known + 1], source, from, from + length)) {
        return known;
      }
    }
    append(source, from, length);
    slots[slot] = (long) hash << Integer.SIZE | size;
    if (size > slots.length / 2) {
      rehash();
    }
    return size - 1;
  }

  /** Ends the adding. The ids are by the values' numbers. */
  DictionaryBuilder.Ranked sorted(StoredType type, int longest) {
    slots = new long[0];
    BitSet repeats = new BitSet();
    int[] order = ByteStringSorter.of(type, data, offsets, size, longest, repeats);
    int[] ids = new int[size];
    int distinct = 0;
    for (int i = 0; i < size; i++) {
      int value = order[i];
      if (!repeats.get(i)) {
        order[distinct++] = value;
      }
      ids[value] = distinct - 1;
    }
    return new DictionaryBuilder.Ranked(
        new VarLengthDictionary(type, data, offsets, Arrays.copyOf(order, distinct), longest), ids);
  }

  private void append(byte[] source, int from, int length) {
    long end = (long) offsets[size] + length;
    if (end + (long) Integer.BYTES * size > MAX_BYTES) {
      throw new Refusal(
          "A column of one segment would have over 2 GB of distinct values, which Pinot cannot"
              + " hold. Lower lakesync.segment.targetSize.");
    }
    if (end + Long.BYTES > data.length) {
      // Expects the same share of new values as so far, but at most quadruples: early on, all are
      // new.
      long likely = (long) (1.05 * bytesToCome * end / bytesOffered);
      long more = Math.min(bytesToCome, Math.max(Math.min(likely, 3 * end), end / 4));
      data = Arrays.copyOf(data, (int) Math.min(end + more, MAX_BYTES) + Long.BYTES);
    }
    System.arraycopy(source, from, data, offsets[size], length);
    if (size + 2 > offsets.length) {
      offsets = IntArrays.grow(offsets, size + 2);
    }
    offsets[++size] = (int) end;
  }

  private void rehash() {
    long[] old = slots;
    slots = new long[Math.multiplyExact(old.length, old.length < offers ? 4 : 2)];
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

  private int hash(byte[] source, int from, int length) {
    long hash = seed + length;
    int tail = from + (length & -Long.BYTES);
    for (int at = from; at < tail; at += Long.BYTES) {
      hash = mix(hash ^ (long) WORD.get(source, at));
    }
    long rest = (long) WORD.get(source, tail) & ((1L << (length % Long.BYTES * Byte.SIZE)) - 1);
    return (int) (mix(mix(hash) ^ rest) >>> Integer.SIZE);
  }

  private static long mix(long word) {
    return word * MIXER ^ Math.multiplyHigh(word, MIXER);
  }
}
