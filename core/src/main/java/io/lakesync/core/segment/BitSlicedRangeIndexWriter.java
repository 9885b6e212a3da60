package io.lakesync.core.segment;

import io.lakesync.core.segment.SpooledRowEntryNumbers.BlockReader;
import io.lakesync.core.segment.SpooledRowEntryNumbers.Blocks;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntConsumer;

/**
 * Writes version 2 of Pinot's range index, for dictionary ids. After a short header that is a
 * little-endian {@code RangeBitmap} of the Roaring library: for each band of 65,536 rows and each
 * bit of an id, the rows in which that bit is clear. The library's own appender takes ten times as
 * long, since it sets one bit at a time.
 */
final class BitSlicedRangeIndexWriter {
  private static final int PINOT_VERSION = 2;
  private static final int COOKIE = 0xF00D;
  private static final int BASE = 2;
  private static final int BAND_ROWS = 1 << 16;
  private static final int BITMAP_CONTAINER = 0;
  private static final int RUN_CONTAINER = 1;

  private final BufferedFileOutput out;
  private final int rows;
  private final int bits;

  /** The ids of the band at hand, with their bits flipped. */
  private final int[] band;

  private final long[] slice = new long[BAND_ROWS / Long.SIZE];

  BitSlicedRangeIndexWriter(ColumnCountsAndLengths summary, BufferedFileOutput out) {
    this.out = out;
    this.rows = summary.rows();
    this.bits = summary.bitsPerId();
    this.band = new int[Math.min(rows, BAND_ROWS)];
  }

  void write(Blocks ids) {
    out.putInt(PINOT_VERSION);
    // The least value, which is that of the first id.
    out.putLong(0);
    putChar(COOKIE);
    out.putByte(BASE);
    out.putByte(bits);
    putChar((rows - 1) / BAND_ROWS + 1);
    out.putInt(Integer.reverseBytes(rows));
    forEachBand(
        ids,
        size -> {
          int present = slicesWithRows(size);
          for (int shift = 0; shift < bits; shift += Byte.SIZE) {
            out.putByte(present >>> shift);
          }
        });
    forEachBand(
        ids,
        size -> {
          for (int left = slicesWithRows(size); left != 0; left &= left - 1) {
            fillSlice(Integer.numberOfTrailingZeros(left), size);
            putSlice();
          }
        });
  }

  /** Fills {@link #band} with each band in turn, and hands over its number of rows. */
  private void forEachBand(Blocks ids, IntConsumer sink) {
    int mask = -1 >>> (Integer.SIZE - bits);
    int size = 0;
    IntArrayList block = new IntArrayList();
    for (BlockReader blocks = ids.read(); blocks.next(block); ) {
      for (int i = 0; i < block.size(); i++) {
        band[size++] = ~block.getInt(i) & mask;
        if (size == BAND_ROWS) {
          sink.accept(size);
          size = 0;
        }
      }
    }
    if (size > 0) {
      sink.accept(size);
    }
  }

  private int slicesWithRows(int size) {
    int present = 0;
    for (int row = 0; row < size; row++) {
      present |= band[row];
    }
    return present;
  }

  private void fillSlice(int bit, int size) {
    Arrays.fill(slice, 0);
    for (int first = 0; first < size; first += Long.SIZE) {
      long word = 0;
      for (int row = Math.min(size, first + Long.SIZE) - 1; row >= first; row--) {
        word = word << 1 | (band[row] >>> bit & 1);
      }
      slice[first / Long.SIZE] = word;
    }
  }

  /** As runs of rows or as a bitmap, whichever is smaller. */
  private void putSlice() {
    int count = 0;
    int runs = 0;
    long previous = 0;
    for (long word : slice) {
      count += Long.bitCount(word);
      runs += Long.bitCount(word & ~(word << 1 | previous >>> (Long.SIZE - 1)));
      previous = word;
    }
    if (runs * 2 * Character.BYTES < slice.length * Long.BYTES) {
      out.putByte(RUN_CONTAINER);
      putChar(runs);
      BitSet set = BitSet.valueOf(slice);
      for (int start = set.nextSetBit(0); start >= 0; ) {
        int end = set.nextClearBit(start);
        putChar(start);
        putChar(end - start - 1);
        start = set.nextSetBit(end);
      }
    } else {
      out.putByte(BITMAP_CONTAINER);
      putChar(count);
      for (long word : slice) {
        out.putLong(Long.reverseBytes(word));
      }
    }
  }

  private void putChar(int value) {
    out.putLastBytes(Character.reverseBytes((char) value), Character.BYTES);
  }
}
