package io.lakesync.lake.parquet.pages;

import java.nio.ByteBuffer;
import java.util.Objects;

/**
 * Decodes DELTA_BINARY_PACKED: blocks of miniblocks, each with bit-packed differences between
 * neighbours. The library's decoder expands a whole page at once, and a page of sequential ids may
 * hold many millions.
 */
@SuppressWarnings("ByteBufferBackingArray") // Pages are on the heap, and their offset is added.
final class DeltaIntegerDecoder implements PageValueDecoder {
  private final ByteBuffer bytes;
  private final int unusedBits;
  private final int miniblocks;
  private final int miniblockValues;
  private long unread;
  private long last;
  private boolean started;
  private long minDelta;
  private int nextWidthAt;
  private int miniblocksLeft;
  private int leftInMiniblock;
  private int width;
  private long nextBit;

  /**
   * Takes ownership of the buffer. Once every value is read, its position is after the last.
   *
   * @param bits the width of the integers, at which their sums wrap around
   */
  DeltaIntegerDecoder(ByteBuffer bytes, int bits) {
    this.bytes = bytes;
    this.unusedBits = Long.SIZE - bits;
    int blockValues = Math.toIntExact(PackedBitsReader.readVarint(bytes));
    this.miniblocks = Math.toIntExact(PackedBitsReader.readVarint(bytes));
    if (miniblocks <= 0 || blockValues < miniblocks) {
      throw new IllegalStateException("a page has empty miniblocks");
    }
    this.miniblockValues = blockValues / miniblocks;
    this.unread = PackedBitsReader.readVarint(bytes);
    this.last = readZigZag();
  }

  boolean hasNext() {
    return unread > 0;
  }

  long next() {
    if (unread <= 0) {
      throw PackedBitsReader.tooFewValues();
    }
    if (started) {
      if (leftInMiniblock == 0) {
        beginMiniblock();
      }
      leftInMiniblock--;
      last += minDelta + nextPacked();
    }
    started = true;
    unread--;
    return last << unusedBits >> unusedBits;
  }

  @Override
  public void readNumbers(long[] into, int from, int to) {
    for (int i = from; i < to; i++) {
      into[i] = next();
    }
  }

  private long nextPacked() {
    long bits = PackedBitsReader.bitsAt(bytes.array(), nextBit);
    if (width > Integer.SIZE) {
      bits |= PackedBitsReader.bitsAt(bytes.array(), nextBit + Integer.SIZE) << Integer.SIZE;
    }
    nextBit += width;
    return width == Long.SIZE ? bits : bits & ((1L << width) - 1);
  }

  private void beginMiniblock() {
    if (miniblocksLeft == 0) {
      minDelta = readZigZag();
      nextWidthAt = bytes.position();
      miniblocksLeft = miniblocks;
      bytes.position(nextWidthAt + miniblocks);
    }
    miniblocksLeft--;
    width = Objects.checkIndex(bytes.get(nextWidthAt++), Long.SIZE + 1);
    leftInMiniblock = miniblockValues;
    if (Math.min(unread, miniblockValues) * width > (long) bytes.remaining() * Byte.SIZE) {
      throw PackedBitsReader.tooFewValues();
    }
    nextBit = PackedBitsReader.bitPosition(bytes);
    long length = (long) miniblockValues * width / Byte.SIZE;
    bytes.position(bytes.position() + (int) Math.min(length, bytes.remaining()));
  }

  private long readZigZag() {
    long folded = PackedBitsReader.readVarint(bytes);
    return (folded >>> 1) ^ -(folded & 1);
  }
}
