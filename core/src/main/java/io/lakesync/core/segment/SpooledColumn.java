package io.lakesync.core.segment;

import io.lakesync.lake.api.Vector;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** One Pinot column on its way into the spool: its entries, and each row's codes for them. */
public final class SpooledColumn {
  private static final int UNSEEN = -1;

  private final StoredValueConverter converter;
  private final BufferedFileOutput out;
  private final DictionaryBuilder entries;
  private final PrimitiveDictionaryEncoders encoders;
  private final ColumnSpoolFile.Track entryTrack;
  private final ColumnSpoolFile.Track codeTrack;

  /**
   * The source's current dictionary. {@link #known} has the entries of its values that rows have
   * had.
   */
  private @Nullable Vector dictionary;

  private int[] known = {};

  /** The entry of the null rows. No other row has it, even one with the same value. */
  private int nullEntry = UNSEEN;

  private long codeCount;

  public SpooledColumn(StoredValueConverter converter, ColumnSpoolFile spool) {
    this.converter = converter;
    this.out = spool.out();
    this.entries = DictionaryBuilder.of(StoredType.of(converter.column().type()), out);
    this.encoders = new PrimitiveDictionaryEncoders(converter, entries);
    this.entryTrack = spool.newTrack();
    this.codeTrack = spool.newTrack();
  }

  /** Adds a batch's rows. The list is scratch space, which columns may share. */
  public void add(Vector vector, int rows, IntArrayList codes) {
    long start = out.position();
    if (converter.column().multiValue()) {
      codeLists(vector, rows, codes);
    } else if (vector instanceof Vector.Coded coded) {
      codes.size(rows);
      recode(coded, rows, codes.elements());
    } else {
      codes.size(rows);
      code(vector, rows, codes.elements());
    }
    entryTrack.claimFrom(start);
    if (entries instanceof VarLengthDictionaryBuilder strings) {
      SegmentLimits.checkValue(converter.column(), strings.longest());
    }
    codeCount += codes.size();
    SegmentLimits.checkRows(codeCount);

    start = out.position();
    SpooledRowEntryNumbers.write(codes.elements(), codes.size(), out);
    codeTrack.claimFrom(start);
  }

  /** Ends the adding, and lets go of the source's dictionary. */
  public void finish(NanNulAndLongValueTracker hazards, int column) {
    dictionary = null;
    known = new int[0];
    entries.noteHazards(hazards, column);
  }

  /** The most heap that sorting its dictionary takes. */
  public long heapToRank() {
    return entries.heapToRank();
  }

  /**
   * The heap that grows with its rows, however few distinct values it has. The row builder needs
   * none.
   */
  public long heapForRows(boolean reordered) {
    return Integer.BYTES * (entries.size() + (reordered ? 3 * codeCount : 0));
  }

  /**
   * The rows' numbers, ordered by this column's values.
   *
   * @param ampleHeap whether there is room for {@link #heapToRank}
   */
  public int[] sortedRows(boolean ampleHeap) {
    return codes().sortedBy(entries.rank(entryTrack, ampleHeap));
  }

  /**
   * Sorts the dictionary.
   *
   * @param rowOrder the rows' numbers in the segment's order, or null to keep the source's
   * @param ampleHeap whether there is room for {@link #heapToRank}
   */
  public EncodedColumn encode(int @Nullable [] rowOrder, boolean ampleHeap) {
    return new EncodedColumn(entries.rank(entryTrack, ampleHeap), codes(), rowOrder);
  }

  private SpooledRowEntryNumbers codes() {
    return new SpooledRowEntryNumbers(
        codeTrack, (int) codeCount, converter.column().multiValue(), nullEntry);
  }

  private void code(Vector vector, int rows, int[] codes) {
    IntUnaryOperator encoder = encoders.forVector(vector);
    for (int row = 0; row < rows; row++) {
      codes[row] = entryOf(vector, row, encoder);
    }
  }

  private void recode(Vector.Coded coded, int rows, int[] codes) {
    if (!isCurrent(coded.dictionary())) {
      dictionary = coded.dictionary();
      known = new int[0];
    }
    IntUnaryOperator encoder = encoders.forVector(coded.dictionary());
    int[] source = coded.codes();
    for (int row = 0; row < rows; row++) {
      int code = source[row];
      if (code < 0) {
        codes[row] = nullEntry();
      } else if (code < known.length && known[code] != UNSEEN) {
        codes[row] = known[code];
      } else {
        codes[row] = learn(code, entryOf(coded.dictionary(), code, encoder));
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // Batches that share a dictionary share the object.
  private boolean isCurrent(Vector other) {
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

  private int entryOf(Vector vector, int row, IntUnaryOperator encoder) {
    int entry = encoder.applyAsInt(row);
    if (entry != PrimitiveDictionaryEncoders.NONE) {
      return entry;
    }
    Object value = stored(vector, row);
    return value == null ? nullEntry() : entries.add(value);
  }

  private @Nullable Object stored(Vector vector, int row) {
    return converter.apply(vector.get(row, converter.source().type()));
  }

  private int nullEntry() {
    if (nullEntry == UNSEEN) {
      // Refuses, if the column may have none.
      converter.apply(null);
      Object value = converter.nullValue();
      nullEntry = entries.addApart(value instanceof Object[] list ? list[0] : value);
    }
    return nullEntry;
  }
}
