package io.lakesync.executor.rows;

import io.lakesync.core.filter.SelectedRowsCopier;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Vector;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes batches as bytes, and reads them back. Each vector keeps its encoding, so the builders'
 * fast paths still apply. Only boxed values, which may be of any class, are converted to their
 * stored values first.
 */
record NumberedBatchCodec(List<StoredValueConverter> converters) {
  private static final int LONGS = 0;
  private static final int DOUBLES = 1;
  private static final int BYTES = 2;
  private static final int CODED = 3;
  private static final int BOXED = 4;

  /** Marks a boxed value that needs no more converting. */
  private record Converted(Object stored) {}

  private record ConverterAfterReading(StoredValueConverter original)
      implements StoredValueConverter {
    @Override
    public PinotColumn column() {
      return original.column();
    }

    @Override
    public Field source() {
      return original.source();
    }

    @Override
    public Object nullValue() {
      return original.nullValue();
    }

    @Override
    public Optional<LongUnaryOperator> timeCounter() {
      return original.timeCounter();
    }

    @Override
    public @Nullable Object apply(@Nullable Object value) {
      return value instanceof Converted converted ? converted.stored() : original.apply(value);
    }
  }

  List<StoredValueConverter> convertersAfterReading() {
    return converters.stream().<StoredValueConverter>map(ConverterAfterReading::new).toList();
  }

  void write(NumberedBatch rows, DataOutputStream out) throws IOException {
    Batch batch = rows.batch();
    out.writeInt(rows.slice());
    out.writeInt(batch.rows());
    writeLongs(rows.rowNumbers(), rows.rowNumbers().length, out);
    for (int i = 0; i < converters.size(); i++) {
      write(batch.columns().get(i), batch.rows(), converters.get(i), out);
    }
  }

  NumberedBatch read(DataInputStream in) throws IOException {
    int slice = in.readInt();
    int rows = in.readInt();
    long[] rowNumbers = readLongs(in);
    List<Vector> vectors = new ArrayList<>();
    for (StoredValueConverter converter : converters) {
      vectors.add(read(in, converter.column()));
    }
    return new NumberedBatch(slice, new Batch(rows, vectors), rowNumbers);
  }

  private static void write(
      Vector vector, int rows, StoredValueConverter converter, DataOutputStream out)
      throws IOException {
    if (vector instanceof Vector.Longs longs) {
      out.write(LONGS);
      writeLongs(longs.values(), rows, out);
      writeNulls(longs.nulls(), out);
    } else if (vector instanceof Vector.Doubles doubles) {
      out.write(DOUBLES);
      long[] bits = new long[rows];
      Arrays.setAll(bits, row -> Double.doubleToRawLongBits(doubles.values()[row]));
      writeLongs(bits, rows, out);
      writeNulls(doubles.nulls(), out);
    } else if (vector instanceof Vector.Bytes bytes) {
      out.write(BYTES);
      writeBytes(bytes.data(), bytes.offsets()[rows], out);
      writeInts(bytes.offsets(), rows + 1, out);
      writeNulls(bytes.nulls(), out);
    } else if (vector instanceof Vector.Coded coded) {
      out.write(CODED);
      writeWithUsedEntries(coded, rows, converter, out);
    } else {
      out.write(BOXED);
      out.writeInt(rows);
      for (int row = 0; row < rows; row++) {
        Object stored = converter.apply(vector.get(row, converter.source().type()));
        StoredValueCodec.write(out, converter.column(), stored);
      }
    }
  }

  /** A dictionary may be far larger than the batch, so it is cut down to what the rows use. */
  private static void writeWithUsedEntries(
      Vector.Coded coded, int rows, StoredValueConverter converter, DataOutputStream out)
      throws IOException {
    Int2IntOpenHashMap newCodes = new Int2IntOpenHashMap();
    int[] used = new int[rows];
    int[] codes = new int[rows];
    for (int row = 0; row < rows; row++) {
      int code = coded.codes()[row];
      codes[row] = code < 0 ? code : newCodes.getOrDefault(code, newCodes.size());
      if (codes[row] == newCodes.size()) {
        used[codes[row]] = code;
        newCodes.put(code, codes[row]);
      }
    }
    writeInts(codes, rows, out);
    SelectedRowsCopier entries = new SelectedRowsCopier(Arrays.copyOf(used, newCodes.size()));
    write(entries.of(coded.dictionary()), newCodes.size(), converter, out);
  }

  private static Vector read(DataInputStream in, PinotColumn column) throws IOException {
    return switch (in.read()) {
      case LONGS -> new Vector.Longs(readLongs(in), readNulls(in));
      case DOUBLES ->
          new Vector.Doubles(
              Arrays.stream(readLongs(in)).mapToDouble(Double::longBitsToDouble).toArray(),
              readNulls(in));
      case BYTES -> new Vector.Bytes(readBytes(in), readInts(in), readNulls(in));
      case CODED -> new Vector.Coded(readInts(in), read(in, column));
      case BOXED -> {
        @Nullable Object[] values = new Object[in.readInt()];
        for (int row = 0; row < values.length; row++) {
          Object stored = StoredValueCodec.read(in, column);
          values[row] = stored == null ? null : new Converted(stored);
        }
        yield new Vector.Boxed(values);
      }
      default -> throw new IOException("The spool is damaged");
    };
  }

  private static void writeLongs(long[] values, int count, DataOutputStream out)
      throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(count * Long.BYTES);
    bytes.asLongBuffer().put(values, 0, count);
    writeBytes(bytes.array(), bytes.capacity(), out);
  }

  private static long[] readLongs(DataInputStream in) throws IOException {
    byte[] bytes = readBytes(in);
    long[] values = new long[bytes.length / Long.BYTES];
    ByteBuffer.wrap(bytes).asLongBuffer().get(values);
    return values;
  }

  private static void writeInts(int[] values, int count, DataOutputStream out) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(count * Integer.BYTES);
    bytes.asIntBuffer().put(values, 0, count);
    writeBytes(bytes.array(), bytes.capacity(), out);
  }

  private static int[] readInts(DataInputStream in) throws IOException {
    byte[] bytes = readBytes(in);
    int[] values = new int[bytes.length / Integer.BYTES];
    ByteBuffer.wrap(bytes).asIntBuffer().get(values);
    return values;
  }

  private static void writeNulls(BitSet nulls, DataOutputStream out) throws IOException {
    byte[] bytes = nulls.toByteArray();
    writeBytes(bytes, bytes.length, out);
  }

  private static BitSet readNulls(DataInputStream in) throws IOException {
    return BitSet.valueOf(readBytes(in));
  }

  private static void writeBytes(byte[] bytes, int count, DataOutputStream out) throws IOException {
    out.writeInt(count);
    out.write(bytes, 0, count);
  }

  private static byte[] readBytes(DataInputStream in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }
}
