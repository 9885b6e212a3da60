package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Vector;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.parquet.pages.ColumnDictionary;
import io.lakesync.lake.parquet.pages.ColumnPageReader;
import io.lakesync.lake.parquet.pages.DecompressedPage;
import io.lakesync.lake.parquet.pages.DictionaryIdBuffer;
import io.lakesync.lake.parquet.pages.RleHybridDecoder;
import io.lakesync.lake.parquet.pages.ValueBuffer;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a top-level primitive column. Its values are decoded in blocks into a buffer, and its nulls
 * into a bitmap. Only then are the nulls put between the values and the skipped rows taken out, and
 * only what remains is converted, so a deleted row's value is never refused.
 */
final class PrimitiveColumnReader implements ColumnVectorReader {
  private final ColumnPageReader pages;
  private final BatchColumnLimit limit;
  private final ValueBuffer decoded;

  /**
   * Takes the dictionary-encoded pages. It is {@link #decoded} if their ids cannot be passed on.
   */
  private final ValueBuffer coded;

  private ValueBuffer values;
  private final PhysicalValueConverter converter;

  /** A bit for each buffered row, which is set if the row has a value. */
  private long[] present;

  private int[] places = {};
  private int bufferedRows;
  private @Nullable DecompressedPage page;
  private int leftInPage;

  /** Starts at a row of the row group. */
  PrimitiveColumnReader(
      ColumnPageReader pages, PhysicalValueConverter converter, BatchColumnLimit limit, long start)
      throws IOException {
    this.pages = pages;
    this.limit = limit;
    this.present = new long[limit.rows() / Long.SIZE + 2];
    this.converter = converter;
    this.decoded = ValueBuffer.of(pages.column().getPrimitiveType(), limit.rows(), 0);
    this.coded = idBuffer(pages, converter, limit.rows()).orElse(decoded);
    this.values = coded;
    skip(Math.toIntExact(start - pages.firstRow()));
  }

  /**
   * Empty if there is no dictionary. Also empty if an entry is refused, because that may fail the
   * read only if a row that is read has the value.
   */
  private static Optional<ValueBuffer> idBuffer(
      ColumnPageReader pages, PhysicalValueConverter converter, int capacity) {
    ColumnDictionary stored = pages.dictionary();
    if (stored == null) {
      return Optional.empty();
    }
    try {
      Vector converted = converter.convert(stored.values(), stored.size());
      return Optional.of(new DictionaryIdBuffer(stored, converted, capacity));
    } catch (ReadRefusedException e) {
      return Optional.empty();
    }
  }

  @Override
  public void skip(int rows) throws IOException {
    int left = rows;
    while (left > 0) {
      if (bufferedRows == 0 && leftInPage == 0) {
        left -= (int) pages.skipPagesWithin(left);
      }
      int inPage = Math.max(1, Math.min(bufferedRows + leftInPage, limit.rows()));
      int count = rowsThatFit(Math.min(left, inPage));
      drop(count);
      left -= count;
    }
  }

  @Override
  public int rowsThatFit(int rows) throws IOException {
    while (bufferedRows < rows) {
      DecompressedPage current = unfinishedPage();
      // A writer switches to plain pages when its dictionary grows too large. That ends a batch.
      ValueBuffer suited = current.usesDictionary() ? coded : decoded;
      if (bufferedRows > 0 && !suited.equals(values)) {
        return bufferedRows;
      }
      values = suited;
      int count =
          values.roomFor(
              current.values(), Math.min(rows - bufferedRows, leftInPage), limit.bytes());
      if (count == 0) {
        return bufferedRows;
      }
      RleHybridDecoder definitions = current.definitions();
      int withValue = count;
      if (definitions == null) {
        Arrays.fill(present, -1L);
      } else {
        withValue = definitions.readBits(present, bufferedRows, bufferedRows + count);
      }
      if (withValue > 0) {
        values.append(current.values(), withValue);
      }
      bufferedRows += count;
      leftInPage -= count;
    }
    return rows;
  }

  @Override
  public Vector take(BatchRowSelection rows) {
    int[] selected = rows.places();
    Vector stored;
    if (valuesIn(rows.stored()) < rows.stored()) {
      stored = withNulls(rows);
    } else if (selected == null) {
      stored = values.first(rows.stored());
    } else {
      stored = values.gather(selected, rows.selected(), new BitSet());
    }
    drop(rows.stored());
    return stored instanceof Vector.Coded ? stored : converter.convert(stored, rows.selected());
  }

  private Vector withNulls(BatchRowSelection rows) {
    if (places.length == 0) {
      places = new int[present.length * Long.SIZE];
    }
    int nullPlace = values.nullPlace();
    Arrays.fill(places, 0, rows.stored(), nullPlace);
    for (int word = 0, place = 0; word * Long.SIZE < rows.stored(); word++) {
      for (long bits = present[word]; bits != 0; bits &= bits - 1) {
        places[word * Long.SIZE + Long.numberOfTrailingZeros(bits)] = place++;
      }
    }
    int[] selected = rows.places();
    if (selected == null) {
      BitSet nulls = BitSet.valueOf(present).get(0, rows.stored());
      nulls.flip(0, rows.stored());
      return values.gather(places, rows.stored(), nulls);
    }
    long[] nulls = new long[present.length];
    for (int row = 0; row < rows.selected(); row++) {
      int stored = selected[row];
      places[row] = places[stored];
      nulls[row >>> 6] |= (~present[stored >>> 6] >>> stored & 1) << row;
    }
    return values.gather(places, rows.selected(), BitSet.valueOf(nulls));
  }

  /** How many of the first buffered rows have a value. */
  private int valuesIn(int rows) {
    int count = Long.bitCount(present[rows >>> 6] & ((1L << rows) - 1));
    for (int word = 0; word < rows >>> 6; word++) {
      count += Long.bitCount(present[word]);
    }
    return count;
  }

  private void drop(int rows) {
    values.drop(valuesIn(rows));
    present =
        Arrays.copyOf(
            BitSet.valueOf(present).get(rows, bufferedRows).toLongArray(), present.length);
    bufferedRows -= rows;
  }

  private DecompressedPage unfinishedPage() throws IOException {
    if (page == null || leftInPage == 0) {
      page = pages.nextPage();
      if (page == null) {
        throw new IOException("a column has fewer rows than its row group");
      }
      leftInPage = page.entries();
    }
    return page;
  }
}
