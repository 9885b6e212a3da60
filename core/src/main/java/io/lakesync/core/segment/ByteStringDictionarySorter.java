package io.lakesync.core.segment;

import static io.lakesync.core.segment.DecimalBytes.SCALE_BYTES;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Sorts strings, bytes or decimals into a dictionary, by radix sorts on seven bytes at a time. A
 * value is known by its start in one array, and has its length in the four bytes before that, so
 * that one fetch from memory brings both.
 */
final class ByteStringDictionarySorter {
  private static final int STEP = 7;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private final StoredType type;
  private final byte[] data;
  private final int longest;

  /** The values' starts, which end up in the values' order. */
  private final int[] order;

  /** The places in {@link #order} of the values that equal the one before. */
  private final BitSet repeats = new BitSet();

  private final byte[] sorted;
  private final int[] offsets;
  private int size;
  private int longestCopied;
  private int copied;

  private ByteStringDictionarySorter(StoredType type, byte[] data, int[] order, int longest) {
    this.type = type;
    this.data = data;
    this.order = order;
    this.longest = longest;
    int bytes = 0;
    for (int start : order) {
      bytes += lengthAt(data, start);
    }
    this.sorted = new byte[bytes];
    this.offsets = new int[order.length + 1];
  }

  /** Uses up both arrays. The data must go on for eight bytes after the last value. */
  static ValuesWithEntryIds<SortedDictionary> rank(
      StoredType type, byte[] data, int[] starts, int longest) {
    ByteStringDictionarySorter sorter =
        new ByteStringDictionarySorter(
            type, data, ByteStringDeduplicator.distinct(data, starts), longest);
    if (type == StoredType.BIG_DECIMAL && !haveOneScale(data, starts)) {
      sorter.sortAsDecimals();
    } else {
      sorter.sortByRadix();
    }
    sorter.copyUpTo(sorter.order.length);
    for (int entry = 0; entry < starts.length; entry++) {
      starts[entry] = BigEndianBytes.getInt(data, starts[entry] - Integer.BYTES);
    }
    return new ValuesWithEntryIds<>(
        new VarLengthDictionary(
            type,
            ByteBuffer.wrap(sorter.sorted),
            IntBuffer.wrap(sorter.offsets),
            sorter.size,
            sorter.longestCopied),
        IntBuffer.wrap(starts));
  }

  static int lengthAt(byte[] data, int start) {
    return BigEndianBytes.getInt(data, start - Integer.BYTES);
  }

  /** Only a transform's results, or a default for nulls, can have scales of their own. */
  static boolean haveOneScale(byte[] data, int[] starts) {
    for (int start : starts) {
      if (BigEndianBytes.getChar(data, start) != BigEndianBytes.getChar(data, starts[0])) {
        return false;
      }
    }
    return true;
  }

  /**
   * Changes up to eight bytes so that they compare as Pinot compares their values. It compares
   * strings by UTF-16, where U+E000 to U+FFFF come after the surrogate pairs. In UTF-8 they start
   * with EE or EF, and those with F0 to F4.
   */
  static long inPinotsOrder(StoredType type, long bytes) {
    long moved = bytes;
    if (type == StoredType.STRING && (bytes & HIGH_BITS) != 0) {
      for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
        if ((bytes >>> shift & 0xFE) == 0xEE) {
          moved |= 0x10L << shift;
        }
      }
    }
    return moved;
  }

  private void sortByRadix() {
    long[] keys = new long[order.length];
    RadixSort radix = new RadixSort(keys, order);
    // Ranges whose values agree up to a depth, the first on top. Recursion would go as deep as a
    // value is long.
    IntArrayList ties = new IntArrayList(new int[] {0, order.length, 0});
    while (!ties.isEmpty()) {
      int depth = ties.popInt();
      int to = ties.popInt();
      int from = ties.popInt();
      copyUpTo(from);
      fillKeys(keys, from, to, depth);
      radix.sort(from, to);
      int end = to;
      for (int start = to - 1; start >= from; start--) {
        if (start == from || keys[start] != keys[start - 1]) {
          if (end - start > 1 && isLast(keys[start], depth)) {
            repeats.set(start + 1, end);
          } else if (end - start > 1) {
            ties.push(start);
            ties.push(end);
            ties.push(
                end - start == to - from ? sharedBytes(from, to, depth + STEP) : depth + STEP);
          }
          end = start;
        }
      }
    }
  }

  /**
   * Copies the values that have found their places to the dictionary, while they are still in the
   * CPU's cache. Each one's id takes the place of its length.
   */
  private void copyUpTo(int place) {
    for (; copied < place; copied++) {
      int start = order[copied];
      if (!repeats.get(copied)) {
        int length = lengthAt(data, start);
        System.arraycopy(data, start, sorted, offsets[size], length);
        offsets[size + 1] = offsets[size] + length;
        longestCopied = Math.max(longestCopied, length);
        size++;
      }
      BigEndianBytes.putInt(data, start - Integer.BYTES, size - 1);
    }
  }

  /** How far these values agree, which is at least up to a depth. It skips a long common start. */
  private int sharedBytes(int from, int to, int depth) {
    if (type == StoredType.BIG_DECIMAL) {
      return depth;
    }
    int first = order[from];
    int shared = lengthAt(data, first);
    for (int i = from + 1; i < to && shared > depth; i++) {
      int other = order[i];
      shared = Math.min(shared, lengthAt(data, other));
      int differing =
          Arrays.mismatch(data, first + depth, first + shared, data, other + depth, other + shared);
      shared = differing < 0 ? shared : depth + differing;
    }
    return shared;
  }

  private void fillKeys(long[] keys, int from, int to, int depth) {
    if (type == StoredType.BIG_DECIMAL) {
      for (int i = from; i < to; i++) {
        keys[i] = decimalKey(order[i], depth);
      }
      return;
    }
    // The reads miss the cache. In a loop with nothing else, the CPU overlaps many of them.
    for (int i = from; i < to; i++) {
      keys[i] = BigEndianBytes.getLong(data, order[i] + depth);
    }
    for (int i = from; i < to; i++) {
      keys[i] = key(keys[i], lengthAt(data, order[i]) - depth);
    }
  }

  /** Whether values end with this key. */
  private boolean isLast(long key, int depth) {
    return (type == StoredType.BIG_DECIMAL ? longest - SCALE_BYTES - depth : key & 0xFF) <= STEP;
  }

  /** The next bytes, then how many there were, so that a value sorts before its continuations. */
  private long key(long nextBytes, int bytesLeft) {
    int length = Math.min(bytesLeft, STEP + 1);
    long bytes = nextBytes & ~(-1L >>> (Math.min(length, STEP) * Byte.SIZE));
    return (inPinotsOrder(type, bytes) | length) ^ Long.MIN_VALUE;
  }

  /** The next bytes of the unscaled value, widened to the longest. The first have its sign. */
  private long decimalKey(int value, int depth) {
    int first = value + SCALE_BYTES;
    int end = value + lengthAt(data, value);
    int start = end - (longest - SCALE_BYTES) + depth;
    long key = 0;
    for (int at = start; at < Math.min(end, start + STEP); at++) {
      int next = at < first ? data[first] >> 7 : data[at];
      key = at == start && depth == 0 ? next : key << Byte.SIZE | (next & 0xFF);
    }
    return key;
  }

  private void sortAsDecimals() {
    IntArrays.quickSort(order, (a, b) -> decimal(a).compareTo(decimal(b)));
    for (int i = 1; i < order.length; i++) {
      repeats.set(i, decimal(order[i]).compareTo(decimal(order[i - 1])) == 0);
    }
  }

  private BigDecimal decimal(int start) {
    return DecimalBytes.toDecimal(Arrays.copyOfRange(data, start, start + lengthAt(data, start)));
  }
}
