package io.lakesync.lake.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;

/**
 * Decodes Parquet's hybrid of run-length encoding and bit-packing, in which levels and dictionary
 * ids are stored. Most of a file's values pass through here, and the library's decoder is several
 * times slower.
 */
final class RleHybridDecoder {
  /** How many values are decoded at once. It is a multiple of 8, the size of a bit-packed group. */
  private static final int BLOCK = 256;

  private final ByteBuffer bytes;
  private final int bits;
  private final int[] block = new int[BLOCK];
  private int next;
  private int filled;
  private long leftInRun;
  private boolean packed;
  private int repeated;

  /** Takes ownership of the buffer. */
  RleHybridDecoder(ByteBuffer bytes, int bits) {
    this.bytes = bytes.order(ByteOrder.LITTLE_ENDIAN);
    this.bits = Objects.checkIndex(bits, Integer.SIZE + 1);
  }

  int next() {
    if (next == filled) {
      refill();
    }
    return block[next++];
  }

  private void refill() {
    while (leftInRun == 0) {
      beginRun();
    }
    next = 0;
    filled = (int) Math.min(leftInRun, BLOCK);
    if (packed && bits > 0) {
      unpack();
    } else {
      Arrays.fill(block, 0, filled, packed ? 0 : repeated);
    }
    leftInRun -= filled;
  }

  private void beginRun() {
    int header = 0;
    for (int shift = 0, more = 0x80; (more & 0x80) != 0; shift += 7) {
      more = bytes.get();
      header |= (more & 0x7F) << shift;
    }
    packed = (header & 1) == 1;
    leftInRun = (long) (header >>> 1) * (packed ? Byte.SIZE : 1);
    repeated = 0;
    for (int shift = 0; !packed && shift < bits; shift += Byte.SIZE) {
      repeated |= (bytes.get() & 0xFF) << shift;
    }
  }

  private void unpack() {
    // Some writers leave out the padding of a page's last group.
    filled = (int) Math.min(filled, (long) bytes.remaining() * Byte.SIZE / bits);
    if (filled == 0) {
      throw new IllegalStateException("a page has fewer values than its header says");
    }
    long mask = (1L << bits) - 1;
    int start = bytes.position();
    for (int i = 0, bit = 0; i < filled; i++, bit += bits) {
      block[i] = (int) (word(start + (bit >>> 3)) >>> (bit & 7) & mask);
    }
    bytes.position(start + (filled * bits + 7) / Byte.SIZE);
  }

  private long word(int at) {
    if (at + Long.BYTES <= bytes.limit()) {
      return bytes.getLong(at);
    }
    long word = 0;
    for (int i = bytes.limit() - 1; i >= at; i--) {
      word = word << Byte.SIZE | (bytes.get(i) & 0xFF);
    }
    return word;
  }
}
