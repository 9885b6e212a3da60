package io.lakesync.lake.parquet.pages;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads the bit-packed numbers and variable-length integers of a page. */
final class PackedBitsReader {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private PackedBitsReader() {}

  /**
   * At least 57 bits that start at a bit of the array, the first in the lowest place. Those past
   * the array's end are zero.
   */
  static long bitsAt(byte[] bytes, long bit) {
    return wordAt(bytes, (int) (bit >>> 3)) >>> (bit & 7);
  }

  private static long wordAt(byte[] bytes, int at) {
    if (at <= bytes.length - Long.BYTES) {
      return (long) WORDS.get(bytes, at);
    }
    long word = 0;
    for (int i = bytes.length - 1; i >= at; i--) {
      word = word << Byte.SIZE | (bytes[i] & 0xFF);
    }
    return word;
  }

  /** Unpacks numbers of up to 32 bits into {@code into[from, to)}. */
  static void unpack(byte[] bytes, long firstBit, int width, int[] into, int from, int to) {
    int mask = (int) ((1L << width) - 1);
    long bit = firstBit;
    int at = from;
    // One load holds four narrow numbers.
    for (; width <= 14 && at <= to - 4; at += 4, bit += 4L * width) {
      long word = bitsAt(bytes, bit);
      into[at] = (int) word & mask;
      into[at + 1] = (int) (word >>> width) & mask;
      into[at + 2] = (int) (word >>> (2 * width)) & mask;
      into[at + 3] = (int) (word >>> (3 * width)) & mask;
    }
    for (; at < to; at++, bit += width) {
      into[at] = (int) bitsAt(bytes, bit) & mask;
    }
  }

  /** The place of a buffer's position in its array, in bits. */
  static long bitPosition(ByteBuffer in) {
    return (long) (in.arrayOffset() + in.position()) * Byte.SIZE;
  }

  /** Reads an unsigned integer that has seven bits in each byte. */
  static long readVarint(ByteBuffer in) {
    long value = 0;
    for (int shift = 0, more = 0x80; (more & 0x80) != 0; shift += 7) {
      more = in.get();
      value |= (more & 0x7FL) << shift;
    }
    return value;
  }

  static IllegalStateException tooFewValues() {
    return new IllegalStateException("a page has fewer values than its header says");
  }
}
