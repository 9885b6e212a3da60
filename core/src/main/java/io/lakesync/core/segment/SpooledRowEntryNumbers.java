package io.lakesync.core.segment;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A column's rows in the spool, as their entries' numbers. A multi-value row starts with its
 * length.
 *
 * @param count how many numbers there are in all
 * @param nullEntry the entry that null rows have, and no others; -1 if there are none
 */
record SpooledRowEntryNumbers(
    ColumnSpoolFile.Track track, int count, boolean multiValue, int nullEntry) {
  /** Takes whole rows, in an array that is then used again. */
  interface Block {
    void accept(int[] codes, int count);
  }

  /** Passes over all rows, as often as asked. */
  interface Pass {
    void run(Block block);
  }

  /** Writes one chunk, with a byte for each number if all are that small. */
  static void write(int[] codes, int count, BufferedFileOutput out) {
    int all = 0;
    for (int i = 0; i < count; i++) {
      all |= codes[i];
    }
    int width = all >>> Byte.SIZE == 0 ? Byte.BYTES : Integer.BYTES;
    ByteBuffer chunk = ByteBuffer.allocate(count * width);
    if (width == Byte.BYTES) {
      byte[] bytes = chunk.array();
      for (int i = 0; i < count; i++) {
        bytes[i] = (byte) codes[i];
      }
    } else {
      chunk.asIntBuffer().put(codes, 0, count);
    }
    out.putByte(width);
    out.put(chunk.array(), 0, chunk.capacity());
  }

  /** The rows as they came. */
  Pass inTurn() {
    return block -> {
      IntArrayList room = new IntArrayList();
      track.forEach(
          chunk -> {
            int width = chunk.get();
            room.size(chunk.remaining() / width);
            int[] codes = room.elements();
            if (width == Byte.BYTES) {
              for (int i = 0; i < room.size(); i++) {
                codes[i] = chunk.get(i + 1) & 0xFF;
              }
            } else {
              chunk.asIntBuffer().get(codes, 0, room.size());
            }
            block.accept(codes, room.size());
          });
    };
  }

  /** The rows with these numbers, in this order. It holds them all on the heap. */
  Pass inOrder(int[] rows) {
    IntArrayList list = new IntArrayList(count);
    inTurn().run((codes, length) -> list.addElements(list.size(), codes, 0, length));
    int[] all = list.elements();
    int[] moved = new int[count];
    if (multiValue) {
      int[] starts = new int[rows.length + 1];
      for (int row = 0; row < rows.length; row++) {
        starts[row + 1] = starts[row] + 1 + all[starts[row]];
      }
      int end = 0;
      for (int row : rows) {
        System.arraycopy(all, starts[row], moved, end, starts[row + 1] - starts[row]);
        end += starts[row + 1] - starts[row];
      }
    } else {
      Arrays.setAll(moved, place -> all[rows[place]]);
    }
    return block -> block.accept(moved, count);
  }

  /** The rows' numbers, by the ids of their values. Rows with one value keep their order. */
  int[] sortedBy(DictionaryBuilder.Ranked ranked) {
    int[] ids = ranked.ids();
    int[] next = new int[ranked.dictionary().size() + 1];
    inTurn()
        .run(
            (codes, length) -> {
              for (int i = 0; i < length; i++) {
                next[ids[codes[i]] + 1]++;
              }
            });
    for (int id = 1; id < next.length; id++) {
      next[id] += next[id - 1];
    }
    int[] rows = new int[count];
    int[] row = {0};
    inTurn()
        .run(
            (codes, length) -> {
              for (int i = 0; i < length; i++) {
                rows[next[ids[codes[i]]]++] = row[0]++;
              }
            });
    return rows;
  }
}
