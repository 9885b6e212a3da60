package io.lakesync.lake.parquet;

import static io.lakesync.lake.api.Type.Kind.BINARY;
import static io.lakesync.lake.api.Type.Kind.BOOLEAN;
import static io.lakesync.lake.api.Type.Kind.BYTE;
import static io.lakesync.lake.api.Type.Kind.DATE;
import static io.lakesync.lake.api.Type.Kind.DOUBLE;
import static io.lakesync.lake.api.Type.Kind.FLOAT;
import static io.lakesync.lake.api.Type.Kind.INT;
import static io.lakesync.lake.api.Type.Kind.LONG;
import static io.lakesync.lake.api.Type.Kind.SHORT;
import static io.lakesync.lake.api.Type.Kind.STRING;
import static io.lakesync.lake.api.Type.Kind.TIMESTAMP;
import static io.lakesync.lake.api.Type.Kind.TIMESTAMP_NTZ;

import io.lakesync.lake.api.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.io.api.Binary;

/**
 * A stored type, the type that it is read as, and a source of random values.
 *
 * @param declaration in Parquet's schema language, with {@code %s} for the field's name
 */
record ColumnSample(String declaration, Type type, Source source) {
  interface Source {
    /** Adds a value to a field of the group, and returns what reading it must give. */
    Object write(Random random, Group group, String field);
  }

  private static final List<String> WORDS =
      List.of("", "a", "İı", "😀", "prefix-", "\0", "long ".repeat(9));

  static final List<ColumnSample> PRIMITIVES =
      List.of(
          of("boolean %s", BOOLEAN, Random::nextBoolean, v -> v),
          of("int32 %s (INT_8)", BYTE, r -> (int) (byte) r.nextInt(), v -> v),
          of("int32 %s (INT_8)", SHORT, r -> (int) (byte) r.nextInt(), v -> v),
          of("int32 %s (INT_16)", INT, r -> (int) (short) r.nextInt(), v -> v),
          of("int32 %s", INT, Random::nextInt, v -> v),
          of("int32 %s", LONG, Random::nextInt, Integer::longValue),
          of("int32 %s", DOUBLE, Random::nextInt, Integer::doubleValue),
          of("int64 %s", LONG, Random::nextLong, v -> v),
          of("int32 %s (UINT_8)", SHORT, r -> r.nextInt(256), v -> v),
          of("int32 %s (UINT_32)", LONG, Random::nextInt, v -> v & 0xffffffffL),
          of(
              "int64 %s (UINT_64)",
              Type.decimal(20, 0), Random::nextLong, v -> new BigDecimal(Long.toUnsignedString(v))),
          of("float %s", FLOAT, ColumnSample::anyFloat, v -> v),
          of("float %s", DOUBLE, ColumnSample::anyFloat, Float::doubleValue),
          of("double %s", DOUBLE, r -> anyFloat(r) / 3d, v -> v),
          of("int32 %s", Type.decimal(12, 2), Random::nextInt, v -> new BigDecimal(v + ".00")),
          of("int32 %s", Type.decimal(30, 1), Random::nextInt, v -> new BigDecimal(v + ".0")),
          of("int64 %s", Type.decimal(21, 1), Random::nextLong, v -> new BigDecimal(v + ".0")),
          decimal("int32", 9, Type.decimal(9, 2), BigInteger::intValueExact),
          decimal("int32", 9, Type.decimal(18, 7), BigInteger::intValueExact),
          decimal("int64", 18, Type.decimal(18, 2), BigInteger::longValueExact),
          decimal("int64", 18, Type.decimal(38, 9), BigInteger::longValueExact),
          decimal("binary", 18, Type.decimal(18, 2), BigInteger::toByteArray),
          decimal("binary", 30, Type.decimal(38, 5), BigInteger::toByteArray),
          decimal("fixed_len_byte_array(16)", 12, Type.decimal(14, 3), ColumnSample::sixteenBytes),
          decimal("fixed_len_byte_array(16)", 38, Type.decimal(38, 2), ColumnSample::sixteenBytes),
          of("int32 %s (DATE)", DATE, ColumnSample::anyDay, v -> LocalDate.ofEpochDay(v)),
          of(
              "int32 %s (DATE)",
              TIMESTAMP_NTZ, ColumnSample::anyDay, v -> Instant.EPOCH.plus(v, ChronoUnit.DAYS)),
          of(
              "int64 %s (TIMESTAMP(MICROS,true))",
              TIMESTAMP, Random::nextLong, ColumnSample::instant),
          of(
              "int64 %s (TIMESTAMP(MICROS,false))",
              TIMESTAMP_NTZ, Random::nextLong, ColumnSample::instant),
          of(
              "int64 %s (TIMESTAMP(MILLIS,true))",
              TIMESTAMP, r -> r.nextLong() >> 16, Instant::ofEpochMilli),
          new ColumnSample("int96 %s", Type.of(TIMESTAMP), ColumnSample::int96),
          of("binary %s (STRING)", STRING, ColumnSample::anyText, v -> v),
          of("binary %s", BINARY, r -> anyBytes(r, r.nextInt(20)), v -> v),
          of("fixed_len_byte_array(3) %s", BINARY, r -> anyBytes(r, 3), v -> v));

  private static <T> ColumnSample of(
      String declaration, Type.Kind kind, Function<Random, T> stored, Function<T, Object> read) {
    return of(declaration, Type.of(kind), stored, read);
  }

  private static <T> ColumnSample of(
      String declaration, Type type, Function<Random, T> stored, Function<T, Object> read) {
    return new ColumnSample(
        declaration,
        type,
        (random, group, field) -> {
          T value = stored.apply(random);
          add(group, field, value);
          return read.apply(value);
        });
  }

  private static ColumnSample decimal(
      String physical, int digits, Type type, Function<BigInteger, Object> stored) {
    return new ColumnSample(
        physical + " %s (DECIMAL(" + digits + ",2))",
        type,
        (random, group, field) -> {
          BigInteger size =
              new BigInteger(random.nextInt(140), random).mod(BigInteger.TEN.pow(digits));
          BigInteger unscaled = random.nextBoolean() ? size : size.negate();
          add(group, field, stored.apply(unscaled));
          return new BigDecimal(unscaled, 2).setScale(type.scale(), RoundingMode.UNNECESSARY);
        });
  }

  static void add(Group group, String field, Object value) {
    if (value instanceof Boolean v) {
      group.add(field, v);
    } else if (value instanceof Integer v) {
      group.add(field, v);
    } else if (value instanceof Long v) {
      group.add(field, v);
    } else if (value instanceof Float v) {
      group.add(field, v);
    } else if (value instanceof Double v) {
      group.add(field, v);
    } else if (value instanceof String v) {
      group.add(field, v);
    } else if (value instanceof NanoTime v) {
      group.add(field, v);
    } else {
      group.add(field, Binary.fromConstantByteArray((byte[]) value));
    }
  }

  static NanoTime nanoTime(Instant instant) {
    LocalDateTime time = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    return new NanoTime(
        (int) time.getLong(JulianFields.JULIAN_DAY), time.toLocalTime().toNanoOfDay());
  }

  private static Object int96(Random random, Group group, String field) {
    Instant instant = instant(random.nextLong() >> 7);
    group.add(field, nanoTime(instant));
    return instant;
  }

  private static Instant instant(long micros) {
    return Instant.ofEpochSecond(micros / 1_000_000, micros % 1_000_000 * 1000);
  }

  private static int anyDay(Random random) {
    return random.nextInt(-800_000, 3_000_000);
  }

  private static float anyFloat(Random random) {
    float[] odd = {Float.NaN, -0f, 0f, Float.NEGATIVE_INFINITY, Float.MIN_VALUE};
    return random.nextInt(5) == 0 ? odd[random.nextInt(odd.length)] : (float) random.nextGaussian();
  }

  private static String anyText(Random random) {
    String word = WORDS.get(random.nextInt(WORDS.size()));
    return random.nextBoolean() ? word : word + random.nextInt();
  }

  private static byte[] anyBytes(Random random, int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  private static byte[] sixteenBytes(BigInteger value) {
    return ByteBuffer.allocate(16)
        .putLong(value.shiftRight(64).longValue())
        .putLong(value.longValue())
        .array();
  }
}
