package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Vector;
import io.lakesync.lake.common.BatchLimits;
import io.lakesync.lake.parquet.pages.ValueBuffer;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * Converts values from their physical type, as a {@link ValueBuffer} gives them, to the form in
 * which a {@link Vector} holds the requested type.
 */
interface PhysicalValueConverter {
  /** For numbers that need no conversion, which then cost nothing. */
  LongUnaryOperator AS_STORED = value -> value;

  /** Leaves the stored vector as it is, though the result may share its arrays. */
  Vector convert(Vector stored, int rows);

  /** Reads a number from {@code data[from, to)}. */
  interface BinaryParser {
    long parse(byte[] data, int from, int to);
  }

  @SuppressWarnings("ReferenceEquality") // A function has no other equality.
  static PhysicalValueConverter numbersToLongs(LongUnaryOperator conversion) {
    if (conversion == AS_STORED) {
      return (stored, rows) -> stored;
    }
    return (stored, rows) -> {
      Vector.Longs numbers = (Vector.Longs) stored;
      long[] values = numbers.values();
      long[] converted = new long[rows];
      // A null is stored as 0, which no conversion refuses.
      for (int row = 0; row < rows; row++) {
        converted[row] = conversion.applyAsLong(values[row]);
      }
      return new Vector.Longs(converted, numbers.nulls());
    };
  }

  /** The conversion gives the bits of each double. */
  static PhysicalValueConverter numbersToDoubles(LongUnaryOperator conversion) {
    PhysicalValueConverter toBits = numbersToLongs(conversion);
    return (stored, rows) -> {
      Vector.Longs numbers = (Vector.Longs) toBits.convert(stored, rows);
      long[] bits = numbers.values();
      double[] converted = new double[rows];
      for (int row = 0; row < rows; row++) {
        converted[row] = Double.longBitsToDouble(bits[row]);
      }
      return new Vector.Doubles(converted, numbers.nulls());
    };
  }

  static PhysicalValueConverter numbersToBytes(LongFunction<byte[]> conversion) {
    return (stored, rows) -> {
      Vector.Longs numbers = (Vector.Longs) stored;
      return packed(rows, numbers.nulls(), row -> conversion.apply(numbers.values()[row]));
    };
  }

  static PhysicalValueConverter binariesToLongs(BinaryParser parser) {
    return (stored, rows) -> {
      Vector.Bytes binaries = (Vector.Bytes) stored;
      int[] offsets = binaries.offsets();
      long[] converted = new long[rows];
      for (int row = 0; row < rows; row++) {
        if (offsets[row] < offsets[row + 1] || !binaries.nulls().get(row)) {
          converted[row] = parser.parse(binaries.data(), offsets[row], offsets[row + 1]);
        }
      }
      return new Vector.Longs(converted, binaries.nulls());
    };
  }

  static PhysicalValueConverter binariesToBytes(UnaryOperator<byte[]> conversion) {
    return (stored, rows) -> {
      Vector.Bytes binaries = (Vector.Bytes) stored;
      int[] offsets = binaries.offsets();
      return packed(
          rows,
          binaries.nulls(),
          row ->
              conversion.apply(
                  Arrays.copyOfRange(binaries.data(), offsets[row], offsets[row + 1])));
    };
  }

  /** Leaves binaries as they are, but refuses one that is over the limit. */
  static PhysicalValueConverter binariesAsStored(String column) {
    return (stored, rows) -> {
      int[] offsets = ((Vector.Bytes) stored).offsets();
      for (int row = 0; offsets[rows] > BatchLimits.VALUE_BYTES && row < rows; row++) {
        BatchLimits.checkValueSize(column, offsets[row + 1] - offsets[row]);
      }
      return stored;
    };
  }

  private static Vector packed(int rows, BitSet nulls, IntFunction<byte[]> valueOfRow) {
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    int[] offsets = new int[rows + 1];
    for (int row = 0; row < rows; row++) {
      if (!nulls.get(row)) {
        data.writeBytes(valueOfRow.apply(row));
      }
      offsets[row + 1] = data.size();
    }
    return new Vector.Bytes(data.toByteArray(), offsets, nulls);
  }
}
