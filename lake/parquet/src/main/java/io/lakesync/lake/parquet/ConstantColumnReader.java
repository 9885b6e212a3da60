package io.lakesync.lake.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Vector;
import io.lakesync.lake.common.TimestampAndDecimalConversions;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the same value, or null, for every row, as a dictionary with at most one entry. */
final class ConstantColumnReader implements ColumnVectorReader {
  private final Type type;
  private final @Nullable Object value;
  private final Vector dictionary;

  ConstantColumnReader(Type type, @Nullable Object value) {
    this.type = type;
    this.value = value;
    this.dictionary = dictionary(type, Stream.ofNullable(value).toList());
  }

  @Override
  public void skip(int rows) {}

  @Override
  public int rowsThatFit(int rows) {
    return rows;
  }

  @Override
  public Vector take(BatchRowSelection selection) {
    int rows = selection.selected();
    if (type.nested()) {
      return new Vector.Boxed(Collections.nCopies(rows, value).toArray());
    }
    int[] codes = new int[rows];
    Arrays.fill(codes, value == null ? -1 : 0);
    return new Vector.Coded(codes, dictionary);
  }

  private static Vector dictionary(Type type, List<Object> entries) {
    return switch (type.kind()) {
      case BOOLEAN -> longs(entries, entry -> (Boolean) entry ? 1 : 0);
      case BYTE, SHORT, INT, LONG, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL ->
          longs(entries, entry -> ((Number) entry).longValue());
      case DATE -> longs(entries, entry -> ((LocalDate) entry).toEpochDay());
      case TIMESTAMP, TIMESTAMP_NTZ ->
          longs(entries, entry -> TimestampAndDecimalConversions.micros((Instant) entry));
      case TIMESTAMP_NANOS, TIMESTAMP_NTZ_NANOS ->
          longs(entries, entry -> TimestampAndDecimalConversions.nanos((Instant) entry));
      case TIME -> longs(entries, entry -> ((LocalTime) entry).getLong(ChronoField.MICRO_OF_DAY));
      case FLOAT, DOUBLE ->
          new Vector.Doubles(
              entries.stream().mapToDouble(entry -> ((Number) entry).doubleValue()).toArray(),
              new BitSet());
      case DECIMAL ->
          type.precision() <= PhysicalValueConverterFactory.MAX_LONG_DIGITS
              ? longs(entries, entry -> unscaled(entry, type).longValueExact())
              : bytes(entries, entry -> unscaled(entry, type).toByteArray());
      case STRING -> bytes(entries, entry -> ((String) entry).getBytes(UTF_8));
      case BINARY, GEOSPATIAL -> bytes(entries, entry -> (byte[]) entry);
      case STRUCT, LIST, MAP, VARIANT, VOID, UNSUPPORTED -> new Vector.Boxed(entries.toArray());
    };
  }

  private static Vector longs(List<Object> entries, ToLongFunction<Object> toLong) {
    return new Vector.Longs(entries.stream().mapToLong(toLong).toArray(), new BitSet());
  }

  private static Vector bytes(List<Object> entries, Function<Object, byte[]> toBytes) {
    if (entries.isEmpty()) {
      return new Vector.Bytes(new byte[0], new int[] {0}, new BitSet());
    }
    byte[] data = toBytes.apply(entries.get(0));
    return new Vector.Bytes(data, new int[] {0, data.length}, new BitSet());
  }

  private static BigInteger unscaled(Object decimal, Type type) {
    return ((BigDecimal) decimal).setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue();
  }
}
