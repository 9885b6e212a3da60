package io.lakesync.core.segment;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Sorts strings, bytes or decimals into Pinot's order, by radix sorts on seven bytes at a time. */
final class ByteStringSorter {
  private static final int STEP = 7;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private final StoredType type;
  private final byte[] data;
  private final int[] offsets;
  private final int longest;

  private ByteStringSorter(StoredType type, byte[] data, int[] offsets, int longest) {
    this.type = type;
    this.data = data;
    this.offsets = offsets;
    this.longest = longest;
  }

  /**
   * The values' numbers, least value first. The data must go on for eight bytes after the last.
   *
   * @param repeats gets the places of the values that equal the one before
   */
  static int[] of(
      StoredType type, byte[] data, int[] offsets, int size, int longest, BitSet repeats) {
    int[] order = new int[size];
    Arrays.setAll(order, value -> value);
    ByteStringSorter values = new ByteStringSorter(type, data, offsets, longest);
    if (type == StoredType.BIG_DECIMAL && !values.haveOneScale(size)) {
      IntArrays.quickSort(order, (a, b) -> values.decimal(a).compareTo(values.decimal(b)));
      for (int i = 1; i < size; i++) {
        repeats.set(i, values.decimal(order[i]).compareTo(values.decimal(order[i - 1])) == 0);
      }
    } else {
      values.sort(order, repeats);
    }
    return order;
  }

  private void sort(int[] order, BitSet repeats) {
    long[] keys = new long[order.length];
    RadixSort radix = new RadixSort(keys, order);
    // Ranges whose values agree up to a depth. Recursion would go as deep as a value is long.
    IntArrayList ties = new IntArrayList(new int[] {0, order.length, 0});
    while (!ties.isEmpty()) {
      int depth = ties.popInt();
      int to = ties.popInt();
      int from = ties.popInt();
      fillKeys(keys, order, from, to, depth);
      radix.sort(from, to);
      int start = from;
      for (int end = from + 1; end <= to; end++) {
        if (end == to || keys[end] != keys[start]) {
          if (end - start > 1 && isLast(keys[start], depth)) {
            repeats.set(start + 1, end);
          } else if (end - start > 1) {
            ties.push(start);
            ties.push(end);
            ties.push(depth + STEP);
          }
          start = end;
        }
      }
    }
  }

  private void fillKeys(long[] keys, int[] order, int from, int to, int depth) {
    if (type == StoredType.BIG_DECIMAL) {
      for (int i = from; i < to; i++) {
        keys[i] = decimalKey(order[i], depth);
      }
      return;
    }
    // The reads miss the cache. In a loop with nothing else, the CPU overlaps many of them.
    for (int i = from; i < to; i++) {
      keys[i] = (long) WORD.get(data, offsets[order[i]] + depth);
    }
    for (int i = from; i < to; i++) {
      keys[i] = key(keys[i], offsets[order[i] + 1] - offsets[order[i]] - depth);
    }
  }

  /** Whether values end with this key. */
  private boolean isLast(long key, int depth) {
    return (type == StoredType.BIG_DECIMAL
            ? longest - VarLengthDictionary.SCALE_BYTES - depth
            : key & 0xFF)
        <= STEP;
  }

  /** The next bytes, then how many there were, so that a value sorts before its continuations. */
  private long key(long nextBytes, int bytesLeft) {
    int length = Math.min(bytesLeft, STEP + 1);
    long bytes = nextBytes & ~(-1L >>> (Math.min(length, STEP) * Byte.SIZE));
    if (type == StoredType.STRING && (bytes & HIGH_BITS) != 0) {
      bytes = inUtf16Order(bytes);
    }
    return (bytes | length) ^ Long.MIN_VALUE;
  }

  /**
   * Pinot compares strings by UTF-16, where U+E000 to U+FFFF come after the surrogate pairs. In
   * UTF-8 they start with EE or EF, and those with F0 to F4.
   */
  private static long inUtf16Order(long bytes) {
    long moved = bytes;
    for (int shift = Byte.SIZE; shift < Long.SIZE; shift += Byte.SIZE) {
      if ((bytes >>> shift & 0xFE) == 0xEE) {
        moved |= 0x10L << shift;
      }
    }
    return moved;
  }

  /** The next bytes of the unscaled value, widened to the longest. The first have its sign. */
  private long decimalKey(int value, int depth) {
    int first = offsets[value] + VarLengthDictionary.SCALE_BYTES;
    int end = offsets[value + 1];
    int start = end - (longest - VarLengthDictionary.SCALE_BYTES) + depth;
    long key = 0;
    for (int at = start; at < Math.min(end, start + STEP); at++) {
      int next = at < first ? data[first] >> 7 : data[at];
      key = at == start && depth == 0 ? next : key << Byte.SIZE | (next & 0xFF);
    }
    return key;
  }

  /** Only a default for nulls can have more digits after the point than the column. */
  private boolean haveOneScale(int size) {
    return IntStream.range(0, size)
        .allMatch(value -> data[offsets[value]] == data[0] && data[offsets[value] + 1] == data[1]);
  }

  private BigDecimal decimal(int value) {
    return VarLengthDictionary.toDecimal(
        Arrays.copyOfRange(data, offsets[value], offsets[value + 1]));
  }
}
