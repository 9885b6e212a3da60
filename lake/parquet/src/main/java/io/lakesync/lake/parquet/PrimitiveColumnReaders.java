package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Vector;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** The readers of top-level primitive columns, which decode straight into arrays. */
final class PrimitiveColumnReaders {
  private PrimitiveColumnReaders() {}

  static ColumnVectorReader of(
      ValueDecoder decoder, ColumnChunkCursor cursor, DeletedRowSkipper skipper, boolean allCoded) {
    Dictionary stored = cursor.dictionary();
    if (allCoded && stored != null) {
      Optional<Vector> dictionary = DictionaryVectorDecoder.decode(stored, decoder);
      if (dictionary.isPresent()) {
        return new DictionaryIdReader(dictionary.get(), stored.getMaxId(), cursor, skipper);
      }
    }
    if (decoder instanceof ValueDecoder.ToLong longs) {
      return new LongReader(longs, cursor, skipper);
    }
    if (decoder instanceof ValueDecoder.ToDouble doubles) {
      return new DoubleReader(doubles, cursor, skipper);
    }
    return new BytesReader((ValueDecoder.ToBytes) decoder, cursor, skipper);
  }

  static Vector.Bytes pack(List<@Nullable Binary> values, long bytes) {
    byte[] data = new byte[Math.toIntExact(bytes)];
    int[] offsets = new int[values.size() + 1];
    BitSet nulls = new BitSet();
    int end = 0;
    for (int row = 0; row < values.size(); row++) {
      Binary value = values.get(row);
      if (value == null) {
        nulls.set(row);
      } else {
        value.toByteBuffer().get(data, end, value.length());
        end += value.length();
      }
      offsets[row + 1] = end;
    }
    return new Vector.Bytes(data, offsets, nulls);
  }

  private record DictionaryIdReader(
      Vector dictionary, int maxCode, ColumnChunkCursor cursor, DeletedRowSkipper skipper)
      implements ColumnVectorReader {
    @Override
    public Vector take(int rows) throws IOException {
      int[] codes = new int[rows];
      for (int row = 0; row < rows; row++) {
        skipper.next();
        codes[row] =
            cursor.hasValue()
                ? Objects.checkIndex(cursor.values().readValueDictionaryId(), maxCode + 1)
                : -1;
        cursor.advance();
      }
      return new Vector.Coded(codes, dictionary);
    }
  }

  private record LongReader(
      ValueDecoder.ToLong decoder, ColumnChunkCursor cursor, DeletedRowSkipper skipper)
      implements ColumnVectorReader {
    @Override
    public Vector take(int rows) throws IOException {
      long[] values = new long[rows];
      BitSet nulls = new BitSet();
      for (int row = 0; row < rows; row++) {
        skipper.next();
        if (cursor.hasValue()) {
          values[row] = decoder.next().applyAsLong(cursor.values());
        } else {
          nulls.set(row);
        }
        cursor.advance();
      }
      return new Vector.Longs(values, nulls);
    }
  }

  private record DoubleReader(
      ValueDecoder.ToDouble decoder, ColumnChunkCursor cursor, DeletedRowSkipper skipper)
      implements ColumnVectorReader {
    @Override
    public Vector take(int rows) throws IOException {
      double[] values = new double[rows];
      BitSet nulls = new BitSet();
      for (int row = 0; row < rows; row++) {
        skipper.next();
        if (cursor.hasValue()) {
          values[row] = decoder.next().applyAsDouble(cursor.values());
        } else {
          nulls.set(row);
        }
        cursor.advance();
      }
      return new Vector.Doubles(values, nulls);
    }
  }

  private static final class BytesReader extends AbstractReadAheadColumnReader<Binary> {
    private final ValueDecoder.ToBytes decoder;
    private final ColumnChunkCursor cursor;
    private final DeletedRowSkipper skipper;
    private int lastSize;

    BytesReader(ValueDecoder.ToBytes decoder, ColumnChunkCursor cursor, DeletedRowSkipper skipper) {
      this.decoder = decoder;
      this.cursor = cursor;
      this.skipper = skipper;
    }

    @Override
    @Nullable Binary read() throws IOException {
      skipper.next();
      Binary value = cursor.hasValue() ? decoder.next().apply(cursor.values()) : null;
      cursor.advance();
      lastSize = value == null ? 0 : value.length();
      return value;
    }

    @Override
    long lastSize() {
      return lastSize;
    }

    @Override
    Vector vector(List<@Nullable Binary> rows, long bytes) {
      return pack(rows, bytes);
    }
  }
}
