package io.lakesync.lake.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The values of one column in a {@link Batch}. The arrays may be longer than the batch. */
@SuppressWarnings("ArrayRecordComponent") // The arrays are shared on purpose, to avoid copies.
public sealed interface Vector {
  /** The value in one row. {@link Type.Kind} gives its Java class. */
  @Nullable Object get(int row, Type type);

  /**
   * Values that fit a long: booleans as 0 or 1, integers, dates in days since 1970, timestamps in
   * microseconds or nanoseconds since 1970, times in microseconds since midnight, intervals, and
   * unscaled decimals of up to 18 digits.
   */
  record Longs(long[] values, BitSet nulls) implements Vector {
    @Override
    public @Nullable Object get(int row, Type type) {
      if (nulls.get(row)) {
        return null;
      }
      long value = values[row];
      return switch (type.kind()) {
        case BOOLEAN -> value != 0;
        case BYTE, SHORT, INT, YEAR_MONTH_INTERVAL -> Math.toIntExact(value);
        case LONG, DAY_TIME_INTERVAL -> value;
        case DECIMAL -> BigDecimal.valueOf(value, type.scale());
        case DATE -> LocalDate.ofEpochDay(value);
        case TIMESTAMP, TIMESTAMP_NTZ -> Instant.EPOCH.plus(value, ChronoUnit.MICROS);
        case TIMESTAMP_NANOS, TIMESTAMP_NTZ_NANOS -> Instant.EPOCH.plusNanos(value);
        case TIME -> LocalTime.MIDNIGHT.plus(value, ChronoUnit.MICROS);
        default -> throw new IllegalArgumentException("Longs cannot hold " + type);
      };
    }
  }

  /** Doubles, and floats widened exactly. */
  record Doubles(double[] values, BitSet nulls) implements Vector {
    @Override
    public @Nullable Object get(int row, Type type) {
      if (nulls.get(row)) {
        return null;
      }
      if (type.kind() == Type.Kind.FLOAT) {
        return (float) values[row];
      }
      return values[row];
    }
  }

  /**
   * UTF-8 strings, binaries, and unscaled decimals in big-endian two's complement. Row {@code i}
   * runs from {@code offsets[i]} to {@code offsets[i + 1]}.
   */
  record Bytes(byte[] data, int[] offsets, BitSet nulls) implements Vector {
    @Override
    public @Nullable Object get(int row, Type type) {
      if (nulls.get(row)) {
        return null;
      }
      int start = offsets[row];
      int length = offsets[row + 1] - start;
      return switch (type.kind()) {
        case STRING -> new String(data, start, length, UTF_8);
        case BINARY, GEOSPATIAL -> Arrays.copyOfRange(data, start, start + length);
        case DECIMAL -> new BigDecimal(new BigInteger(data, start, length), type.scale());
        default -> throw new IllegalArgumentException("Bytes cannot hold " + type);
      };
    }
  }

  /**
   * Dictionary-encoded values: each row has an index into the dictionary, or -1 for null. Batches
   * from the same stored dictionary share one {@code dictionary} object.
   */
  record Coded(int[] codes, Vector dictionary) implements Vector {
    @Override
    public @Nullable Object get(int row, Type type) {
      return codes[row] < 0 ? null : dictionary.get(codes[row], type);
    }
  }

  /** Values of any type as Java objects. Nested values, variants and row-by-row readers use it. */
  record Boxed(@Nullable Object[] values) implements Vector {
    @Override
    public @Nullable Object get(int row, Type type) {
      return values[row];
    }
  }
}
