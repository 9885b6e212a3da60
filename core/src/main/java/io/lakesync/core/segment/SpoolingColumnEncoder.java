package io.lakesync.core.segment;

import io.lakesync.lake.api.Vector;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.nio.IntBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One Pinot column on its way into the spool: its entries, and each row's codes for them. */
public final class SpoolingColumnEncoder {
  private static final int UNSEEN = -1;

  /** Four ints for each code, which is the most that it takes to move the rows. */
  private static final int HEAP_PER_REORDERED_CODE = 16;

  private final StoredValueConverter converter;
  private final boolean multiValue;
  private final DictionaryBuilder entries;
  private final PrimitiveDictionaryEncoders encoders;
  private final SpooledRowEntryNumbers rows;

  /** The source's current dictionary. */
  private @Nullable Vector dictionary;

  /** The entries of those of its values that rows have had, after that of the null rows. */
  private int[] known = {};

  /** The entry of the null rows. No other row has it, even one with the same value. */
  private int nullEntry = UNSEEN;

  public SpoolingColumnEncoder(StoredValueConverter converter, ColumnSpoolFile spool) {
    this.converter = converter;
    this.multiValue = converter.column().multiValue();
    this.entries = DictionaryBuilder.of(StoredType.of(converter.column().type()), spool);
    this.encoders = new PrimitiveDictionaryEncoders(converter, entries);
    this.rows = new SpooledRowEntryNumbers(spool, multiValue);
  }

  /** Adds a batch's rows. The list is scratch space, which columns may share. */
  public void add(Vector vector, int count, IntArrayList codes) {
    if (multiValue) {
      codeLists(vector, count, codes);
    } else if (vector instanceof Vector.Coded coded) {
      codes.size(count);
      recode(coded, count, codes.elements());
    } else {
      codes.size(count);
      code(vector, 0, count, codes.elements(), 0);
    }
    entries.endChunk();
    if (entries instanceof VarLengthDictionaryBuilder strings) {
      SegmentLimits.checkValue(converter.column(), strings.longest());
    }
    rows.add(codes, count);
  }

  /** Ends the adding, and lets go of the source's dictionary. */
  public void finish(NanNulAndLongValueTracker hazards, int column) {
    dictionary = null;
    known = new int[0];
    entries.noteHazards(hazards, column);
  }

  /** The bytes of its entries, among which a value may be more than once. */
  public long entryBytes() {
    return entries.chunks.stream().mapToLong(ColumnSpoolFile.Chunk::bytes).sum();
  }

  /** The heap that its encoding would take, if that had no limit. */
  public long heapToEncode(boolean reordered) {
    return entries.heapToRank() + (reordered ? (long) HEAP_PER_REORDERED_CODE * rows.count() : 0);
  }

  /**
   * What the column would be like with only one distinct value, which most favours a dictionary.
   */
  public ColumnCountsAndLengths summaryOfOneValue() {
    int values = multiValue ? rows.count() - rows.rows() : rows.rows();
    return new ColumnCountsAndLengths(rows.rows(), values, 1, false, 0, 0, 0);
  }

  /** The rows' numbers, ordered by this column's values. They lie in the scratch memory. */
  public IntBuffer sortedRows(ScratchMemory scratch) throws IOException {
    return rows.sortedBy(entries.rank(scratch), scratch);
  }

  /**
   * Sorts the dictionary. The result lasts as long as the scratch memory and the spool.
   *
   * @param rowOrder the rows' numbers in the segment's order, or null to keep the source's
   * @param raw whether it is sure to have no dictionary. Its strings or bytes are then not sorted.
   *     Numbers still are, as the quickest way to count the distinct ones.
   */
  public WritableEncodedColumn encode(
      @Nullable IntBuffer rowOrder, boolean raw, ScratchMemory scratch) throws IOException {
    ValuesWithEntryIds<?> ranked =
        raw
                && rows.rows() > 0
                && entries instanceof VarLengthDictionaryBuilder strings
                && strings.type != StoredType.BIG_DECIMAL
            ? strings.unsorted(scratch)
            : entries.rank(scratch);
    SpooledRowEntryNumbers.Blocks blocks =
        rowOrder == null ? rows::inTurn : rows.inOrder(rowOrder, scratch);
    return new WritableEncodedColumn(
        ranked, blocks, new ColumnScan(ranked, rows, blocks.read(), multiValue, nullEntry));
  }

  /** Finds the entries of a range of the vector's rows. A row's goes this far after its number. */
  private void code(Vector vector, int from, int to, int[] codes, int offset) {
    encoders.encode(vector, from, to, codes, offset);
    for (int row = from; row < to; row++) {
      if (codes[row + offset] == PrimitiveDictionaryEncoders.NULL) {
        codes[row + offset] = nullEntry();
      } else if (codes[row + offset] == PrimitiveDictionaryEncoders.NOT_ENCODED) {
        Object value = stored(vector, row);
        codes[row + offset] = value == null ? nullEntry() : entries.add(value);
      }
    }
  }

  private void recode(Vector.Coded coded, int count, int[] codes) {
    if (!isCurrent(coded.dictionary())) {
      dictionary = coded.dictionary();
      known = new int[0];
    }
    int[] source = coded.codes();
    int[] table = known;
    for (int row = 0; row < count; row++) {
      // A null's code is -1, so it needs no branch of its own.
      int slot = source[row] + 1;
      if (slot >= table.length || table[slot] == UNSEEN) {
        learn(coded.dictionary(), source[row]);
        table = known;
      }
      codes[row] = table[slot];
    }
  }

  @SuppressWarnings("ReferenceEquality") // Batches that share a dictionary share the object.
  private boolean isCurrent(Vector other) {
    return other == dictionary;
  }

  private void learn(Vector values, int code) {
    int had = known.length;
    if (code + 1 >= had) {
      known = Arrays.copyOf(known, Math.max(code + 2, 2 * had));
      Arrays.fill(known, had, known.length, UNSEEN);
    }
    if (code < 0) {
      known[0] = nullEntry();
    } else {
      code(values, code, code + 1, known, 1);
    }
  }

  /** Each row is its length, then its values' codes. */
  private void codeLists(Vector vector, int count, IntArrayList codes) {
    codes.clear();
    for (int row = 0; row < count; row++) {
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
