package io.lakesync.lake.parquet.pages;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;

/**
 * Decodes Parquet's hybrid of run-length encoding and bit-packing, in which levels and dictionary
 * ids are stored. Most of a file's values pass through here, and the library's decoder is several
 * times slower.
 */
@SuppressWarnings("ByteBufferBackingArray") // Pages are on the heap, and their offset is added.
public final class RleHybridDecoder {
  private static final int BITS_AT_ONCE = 56;

  private final ByteBuffer bytes;
  private final int width;
  private int leftInRun;
  private boolean packed;
  private int repeated;
  private long nextBit;

  /** Takes ownership of the buffer, which must be on the heap. */
  RleHybridDecoder(ByteBuffer bytes, int width) {
    this.bytes = bytes;
    this.width = Objects.checkIndex(width, Integer.SIZE + 1);
  }

  public int next() {
    takeFromRun(1);
    if (!packed) {
      return repeated;
    }
    long bits = PackedBitsReader.bitsAt(bytes.array(), nextBit);
    nextBit += width;
    return (int) (bits & ((1L << width) - 1));
  }

  /** Decodes the next values into {@code into[from, to)}. */
  void read(int[] into, int from, int to) {
    for (int at = from; at < to; ) {
      int count = takeFromRun(to - at);
      if (packed) {
        PackedBitsReader.unpack(bytes.array(), nextBit, width, into, at, at + count);
        nextBit += (long) count * width;
      } else {
        Arrays.fill(into, at, at + count, repeated);
      }
      at += count;
    }
  }

  /**
   * Decodes values of one bit into the bits {@code [from, to)} of a bitmap, where they must be
   * clear. The bitmap must have a word to spare. Returns how many of the values are 1.
   */
  public int readBits(long[] bitmap, int from, int to) {
    int ones = 0;
    for (int at = from; at < to; ) {
      int count = takeFromRun(Math.min(to - at, BITS_AT_ONCE));
      long bits = packed ? PackedBitsReader.bitsAt(bytes.array(), nextBit) : -(repeated & 1);
      bits &= (1L << count) - 1;
      nextBit += count;
      bitmap[at >>> 6] |= bits << at;
      bitmap[(at >>> 6) + 1] |= bits >>> 1 >>> ~at;
      ones += Long.bitCount(bits);
      at += count;
    }
    return ones;
  }

  /** Claims as many of the wanted values as the current run has, and at least one. */
  private int takeFromRun(int wanted) {
    while (leftInRun == 0) {
      beginRun();
    }
    int count = Math.min(wanted, leftInRun);
    leftInRun -= count;
    return count;
  }

  private void beginRun() {
    if (!bytes.hasRemaining()) {
      throw PackedBitsReader.tooFewValues();
    }
    long header = PackedBitsReader.readVarint(bytes) & 0xFFFF_FFFFL;
    long count = (header >>> 1) * ((header & 1) == 1 ? Byte.SIZE : 1);
    packed = (header & 1) == 1 && width > 0;
    repeated = 0;
    if (packed) {
      long length = count / Byte.SIZE * width;
      if (length > bytes.remaining()) {
        // Some writers leave out the padding of a page's last group.
        length = bytes.remaining();
        count = length * Byte.SIZE / width;
      }
      nextBit = PackedBitsReader.bitPosition(bytes);
      bytes.position(bytes.position() + (int) length);
    } else {
      for (int shift = 0; shift < width; shift += Byte.SIZE) {
        repeated |= (bytes.get() & 0xFF) << shift;
      }
    }
    leftInRun = (int) Math.min(count, Integer.MAX_VALUE);
  }
}
