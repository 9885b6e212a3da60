package io.lakesync.executor.columnar;

import io.lakesync.executor.segment.Oddities;
import io.lakesync.executor.segment.SegmentLimits;
import io.lakesync.executor.values.ColumnValueConverter;
import io.lakesync.lake.api.Vector;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** One Pinot column on its way into the spool: its entries, and each row's codes for them. */
final class SpooledColumn {
  private static final int UNSEEN = -1;

  private final ColumnValueConverter conversion;
  private final Output out;
  private final Entries entries;
  private final Shortcuts shortcuts;
  private final Spool.Track entryTrack;
  private final Spool.Track codeTrack;

  /** The source's dictionary at hand, and the entries of those of its values that rows have had. */
  private @Nullable Vector dictionary;

  private int[] known = {};

  /** Only null rows have it, even where others have the same value. */
  private int nullEntry = UNSEEN;

  private long codeCount;

  SpooledColumn(ColumnValueConverter conversion, DataType stored, Spool spool) {
    this.conversion = conversion;
    this.out = spool.out();
    this.entries = Entries.of(stored, out);
    this.shortcuts = new Shortcuts(conversion, entries);
    this.entryTrack = spool.newTrack();
    this.codeTrack = spool.newTrack();
  }

  /** Adds a batch's rows. The list is only room to work in. */
  void add(Vector vector, int rows, IntArrayList codes) {
    long start = out.position();
    if (conversion.column().multiValue()) {
      codeLists(vector, rows, codes);
    } else if (vector instanceof Vector.Coded coded) {
      codes.size(rows);
      recode(coded, rows, codes.elements());
    } else {
      codes.size(rows);
      code(vector, rows, codes.elements());
    }
    entryTrack.claimFrom(start);
    if (entries instanceof BlobEntries blobs) {
      SegmentLimits.checkValue(conversion.column(), blobs.longest());
    }
    codeCount += codes.size();
    SegmentLimits.checkRows(codeCount);

    start = out.position();
    Codes.write(codes.elements(), codes.size(), out);
    codeTrack.claimFrom(start);
  }

  /** Ends the adding, and lets go of the source's dictionary. */
  void finish(Oddities oddities, int column) {
    dictionary = null;
    known = new int[0];
    entries.noteOddities(oddities, column);
  }

  long heapToRank() {
    return entries.heapToRank();
  }

  /** The heap that it takes however few distinct values it has, and that rows would not. */
  long heapForRows(boolean reordered) {
    return Integer.BYTES * (entries.size() + (reordered ? 3 * codeCount : 0));
  }

  Entries.Ranked rank() {
    return entries.rank(entryTrack);
  }

  Codes codes() {
    return new Codes(codeTrack, (int) codeCount, conversion.column().multiValue(), nullEntry);
  }

  private void code(Vector vector, int rows, int[] codes) {
    IntUnaryOperator shortcut = shortcuts.through(vector);
    for (int row = 0; row < rows; row++) {
      codes[row] = entryOf(vector, row, shortcut);
    }
  }

  private void recode(Vector.Coded coded, int rows, int[] codes) {
    if (!isAtHand(coded.dictionary())) {
      dictionary = coded.dictionary();
      known = new int[0];
    }
    IntUnaryOperator shortcut = shortcuts.through(coded.dictionary());
    int[] source = coded.codes();
    for (int row = 0; row < rows; row++) {
      int code = source[row];
      if (code < 0) {
        codes[row] = nullEntry();
      } else if (code < known.length && known[code] != UNSEEN) {
        codes[row] = known[code];
      } else {
        codes[row] = learn(code, entryOf(coded.dictionary(), code, shortcut));
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // Batches that share a dictionary share the object.
  private boolean isAtHand(Vector other) {
    return other == dictionary;
  }

  private int learn(int code, int entry) {
    if (code >= known.length) {
      int had = known.length;
      known = Arrays.copyOf(known, Math.max(code + 1, 2 * had));
      Arrays.fill(known, had, known.length, UNSEEN);
    }
    known[code] = entry;
    return entry;
  }

  /** Each row is its length, then its values' codes. */
  private void codeLists(Vector vector, int rows, IntArrayList codes) {
    codes.clear();
    for (int row = 0; row < rows; row++) {
      Object[] values = (Object[]) stored(vector, row);
      codes.add(values == null ? 1 : values.length);
      if (values == null) {
        codes.add(nullEntry());
      } else {
        for (Object value : values) {
          codes.add(entries.add(value));
        }
      }
    }
  }

  private int entryOf(Vector vector, int row, IntUnaryOperator shortcut) {
    int entry = shortcut.applyAsInt(row);
    if (entry != Shortcuts.NONE) {
      return entry;
    }
    Object value = stored(vector, row);
    return value == null ? nullEntry() : entries.add(value);
  }

  private @Nullable Object stored(Vector vector, int row) {
    return conversion.apply(vector.get(row, conversion.source().type()));
  }

  private int nullEntry() {
    if (nullEntry == UNSEEN) {
      // Refuses, if the column may have none.
      conversion.apply(null);
      Object value = conversion.nullValue();
      nullEntry = entries.addApart(value instanceof Object[] list ? list[0] : value);
    }
    return nullEntry;
  }
}
