package io.lakesync.core.segment;

import io.lakesync.core.segment.ColumnSpoolFile.Chunk;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A column's rows in the spool, as their entries' numbers. A multi-value row starts with its
 * length.
 */
final class SpooledRowEntryNumbers {
  private static final int BLOCK_NUMBERS = 1 << 13;

  private final ColumnSpoolFile spool;
  private final boolean multiValue;
  private final List<Chunk> chunks = new ArrayList<>();
  private int rows;
  private int count;

  /** The rows in blocks. They may be read as often as needed. */
  interface Blocks {
    /** Starts from the first row. */
    BlockReader read();
  }

  /** One pass over the rows. */
  interface BlockReader {
    /** Replaces the list's contents by the next whole rows, unless there are none. */
    boolean next(IntArrayList numbers);
  }

  SpooledRowEntryNumbers(ColumnSpoolFile spool, boolean multiValue) {
    this.spool = spool;
    this.multiValue = multiValue;
  }

  int rows() {
    return rows;
  }

  /** How many numbers there are in all. */
  int count() {
    return count;
  }

  /** Writes one chunk, with as few bytes for each number as the largest allows. */
  void add(IntArrayList codes, int rowsInCodes) {
    if (codes.isEmpty()) {
      return;
    }
    SegmentLimits.checkRows((long) count + codes.size());
    int[] numbers = codes.elements();
    int size = codes.size();
    int all = 0;
    for (int i = 0; i < size; i++) {
      all |= numbers[i];
    }
    int width =
        all >>> Byte.SIZE == 0
            ? Byte.BYTES
            : all >>> Character.SIZE == 0 ? Character.BYTES : Integer.BYTES;
    long start = spool.out().position();
    spool.out().putEach(numbers, size, width);
    chunks.add(spool.chunkFrom(start, size));
    rows += rowsInCodes;
    count += size;
  }

  /** The rows as they came. */
  BlockReader inTurn() {
    byte[] bytes = new byte[chunks.stream().mapToInt(Chunk::bytes).max().orElse(0)];
    var remaining = chunks.iterator();
    return numbers -> {
      if (!remaining.hasNext()) {
        return false;
      }
      Chunk chunk = remaining.next();
      spool.read(chunk, bytes, 0);
      numbers.size(chunk.count());
      widen(bytes, chunk.bytes() / chunk.count(), numbers.elements(), chunk.count());
      return true;
    };
  }

  /** The rows with these numbers, in this order. */
  Blocks inOrder(IntBuffer order, ScratchMemory scratch) throws IOException {
    IntBuffer all = scratch.ints(count);
    IntArrayList block = new IntArrayList();
    for (BlockReader blocks = inTurn(); blocks.next(block); ) {
      all.put(block.elements(), 0, block.size());
    }
    IntBuffer moved = scratch.ints(count);
    if (multiValue) {
      IntBuffer starts = scratch.ints(rows);
      for (int at = 0; at < count; at += 1 + all.get(at)) {
        starts.put(at);
      }
      for (int place = 0, end = 0; place < rows; place++) {
        int start = starts.get(order.get(place));
        moved.put(end, all, start, 1 + all.get(start));
        end += 1 + all.get(start);
      }
    } else {
      for (int place = 0; place < rows; place++) {
        moved.put(place, all.get(order.get(place)));
      }
    }
    return () -> blocksOf(moved.duplicate());
  }

  /** The rows' numbers, by the ids of their values. Rows with one value keep their order. */
  IntBuffer sortedBy(ValuesWithEntryIds<SortedDictionary> ranked, ScratchMemory scratch)
      throws IOException {
    IntBuffer next = scratch.ints(ranked.values().size() + 1);
    IntArrayList ids = new IntArrayList();
    for (BlockReader blocks = inTurn(); blocks.next(ids); ) {
      ranked.toIds(ids.elements(), ids.size());
      for (int i = 0; i < ids.size(); i++) {
        next.put(ids.getInt(i) + 1, next.get(ids.getInt(i) + 1) + 1);
      }
    }
    for (int id = 1; id < next.capacity(); id++) {
      next.put(id, next.get(id) + next.get(id - 1));
    }
    IntBuffer order = scratch.ints(rows);
    int row = 0;
    for (BlockReader blocks = inTurn(); blocks.next(ids); ) {
      ranked.toIds(ids.elements(), ids.size());
      for (int i = 0; i < ids.size(); i++) {
        int place = next.get(ids.getInt(i));
        order.put(place, row++);
        next.put(ids.getInt(i), place + 1);
      }
    }
    return order;
  }

  private BlockReader blocksOf(IntBuffer rest) {
    return numbers -> {
      int length = multiValue ? 0 : Math.min(rest.remaining(), BLOCK_NUMBERS);
      while (length < Math.min(rest.remaining(), BLOCK_NUMBERS)) {
        length += 1 + rest.get(rest.position() + length);
      }
      numbers.size(length);
      rest.get(numbers.elements(), 0, length);
      return length > 0;
    };
  }

  private static void widen(byte[] bytes, int width, int[] numbers, int count) {
    if (width == Byte.BYTES) {
      for (int i = 0; i < count; i++) {
        numbers[i] = bytes[i] & 0xFF;
      }
    } else if (width == Character.BYTES) {
      for (int i = 0; i < count; i++) {
        numbers[i] = BigEndianBytes.getChar(bytes, i * Character.BYTES);
      }
    } else {
      ByteBuffer.wrap(bytes).asIntBuffer().get(numbers, 0, count);
    }
  }
}
