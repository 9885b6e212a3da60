package io.lakesync.lake.parquet;

import static io.lakesync.lake.parquet.LegacyCalendarRebaser.MICROS_PER_DAY;
import static io.lakesync.lake.parquet.PhysicalValueConverter.AS_STORED;
import static io.lakesync.lake.parquet.PhysicalValueConverter.binariesAsStored;
import static io.lakesync.lake.parquet.PhysicalValueConverter.binariesToBytes;
import static io.lakesync.lake.parquet.PhysicalValueConverter.binariesToLongs;
import static io.lakesync.lake.parquet.PhysicalValueConverter.numbersToBytes;
import static io.lakesync.lake.parquet.PhysicalValueConverter.numbersToDoubles;
import static io.lakesync.lake.parquet.PhysicalValueConverter.numbersToLongs;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.api.Type;
import io.lakesync.lake.common.ReadRefusedException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.UUID;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the {@link PhysicalValueConverter} that reads a stored primitive as the requested type,
 * which must be the same or wider.
 *
 * <p>In lenient mode it follows Spark: for a plain number, a date or bytes, only the physical type
 * matters and the logical type is ignored. A timestamp can then be read as a long.
 */
final class PhysicalValueConverterFactory {
  static final int MAX_LONG_DIGITS = 18;
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

  private final String column;
  private final PrimitiveTypeName physical;
  private final @Nullable LogicalTypeAnnotation logical;
  private final Type requested;
  private final LegacyCalendarRebaser rebaser;
  private final boolean lenient;

  PhysicalValueConverterFactory(
      String column,
      PrimitiveType stored,
      Type requested,
      LegacyCalendarRebaser rebaser,
      boolean lenient) {
    this.column = column;
    this.physical = stored.getPrimitiveTypeName();
    this.logical = stored.getLogicalTypeAnnotation();
    this.requested = requested;
    this.rebaser = rebaser;
    this.lenient = lenient;
  }

  static ReadRefusedException mismatch(String column, String stored, Type requested) {
    return ReadRefusedException.ofColumn(
        column,
        "is stored as %s, which cannot be read as %s. Rewrite the file in the table's types."
            .formatted(stored, requested));
  }

  PhysicalValueConverter converter() {
    return switch (requested.kind()) {
      case BOOLEAN -> {
        require(physical == PrimitiveTypeName.BOOLEAN);
        yield numbersToLongs(AS_STORED);
      }
      case BYTE -> numbersToLongs(signed(Byte.SIZE));
      case SHORT -> numbersToLongs(signed(Short.SIZE));
      case INT, YEAR_MONTH_INTERVAL -> numbersToLongs(signed(Integer.SIZE));
      case LONG, DAY_TIME_INTERVAL -> numbersToLongs(integers());
      case FLOAT -> {
        require(physical == PrimitiveTypeName.FLOAT);
        yield numbersToDoubles(doubleBits());
      }
      case DOUBLE -> numbersToDoubles(doubleBits());
      case DECIMAL -> decimals();
      case DATE -> numbersToLongs(days());
      case TIMESTAMP -> instants();
      case TIMESTAMP_NTZ -> isInt96() ? int96Micros(AS_STORED) : numbersToLongs(wallClockTimes());
      case TIMESTAMP_NANOS, TIMESTAMP_NTZ_NANOS -> nanos();
      case TIME -> numbersToLongs(microsOfDay());
      case STRING, BINARY, GEOSPATIAL -> bytes();
      case STRUCT, LIST, MAP, VARIANT, VOID, UNSUPPORTED -> throw mismatch();
    };
  }

  /**
   * Reads a signed integer of this width. As in Spark, an unsigned integer of the same width is
   * reinterpreted as signed. Any other value that does not fit is refused.
   */
  private LongUnaryOperator signed(int bits) {
    require(physical == PrimitiveTypeName.INT32);
    LongUnaryOperator integers = integers();
    if (bits == Integer.SIZE && !isUnsigned()) {
      return integers;
    }
    boolean keepsBits = lenient && LogicalTypeAnnotation.intType(bits, false).equals(logical);
    int spare = Long.SIZE - bits;
    return integers.andThen(
        value -> {
          long fitted = (value << spare) >> spare;
          if (fitted != value && !keepsBits) {
            throw outOfRange();
          }
          return fitted;
        });
  }

  private LongUnaryOperator integers() {
    require(lenient || isInteger());
    if (physical == PrimitiveTypeName.INT32) {
      return isUnsigned() ? value -> Integer.toUnsignedLong((int) value) : AS_STORED;
    }
    require(physical == PrimitiveTypeName.INT64 && (lenient || !isUnsigned()));
    return AS_STORED;
  }

  private LongUnaryOperator doubleBits() {
    return switch (physical) {
      case DOUBLE -> AS_STORED;
      case FLOAT -> bits -> Double.doubleToRawLongBits(Float.intBitsToFloat((int) bits));
      case INT32 -> integers().andThen(whole -> Double.doubleToRawLongBits((double) whole));
      default -> throw mismatch();
    };
  }

  private PhysicalValueConverter decimals() {
    int scale = 0;
    int wholeDigits = physical == PrimitiveTypeName.INT32 ? 10 : 20;
    if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      scale = decimal.getScale();
      wholeDigits = decimal.getPrecision() - scale;
    } else {
      require(isInteger());
    }
    require(requested.scale() >= scale && requested.precision() - requested.scale() >= wholeDigits);
    BigInteger factor = BigInteger.TEN.pow(requested.scale() - scale);
    if (requested.precision() <= MAX_LONG_DIGITS) {
      return smallDecimals(factor.longValueExact());
    }
    if (!isBytes()) {
      return numbersToBytes(value -> unscaled(value).multiply(factor).toByteArray());
    }
    return requested.scale() == scale
        ? binariesAsStored(column)
        : binariesToBytes(value -> new BigInteger(value).multiply(factor).toByteArray());
  }

  private PhysicalValueConverter smallDecimals(long factor) {
    if (isBytes()) {
      return binariesToLongs((data, from, to) -> scaled(bigEndian(data, from, to), factor));
    }
    LongUnaryOperator unscaled = isInteger() ? integers() : AS_STORED;
    return numbersToLongs(
        factor == 1 ? unscaled : unscaled.andThen(value -> scaled(value, factor)));
  }

  private long bigEndian(byte[] data, int from, int to) {
    long value = data[Objects.checkIndex(from, to)];
    for (int i = from + 1; i < to; i++) {
      value = (i - from < Long.BYTES ? value << Byte.SIZE : scaled(value, 256)) | (data[i] & 0xff);
    }
    return value;
  }

  private BigInteger unscaled(long stored) {
    BigInteger value = BigInteger.valueOf(stored);
    int bits = physical == PrimitiveTypeName.INT32 ? Integer.SIZE : Long.SIZE;
    return stored < 0 && isUnsigned() ? value.add(BigInteger.ONE.shiftLeft(bits)) : value;
  }

  private LongUnaryOperator days() {
    require(physical == PrimitiveTypeName.INT32);
    require(lenient || logical == null || logical instanceof DateLogicalTypeAnnotation);
    return rebaser.legacyDates() ? LegacyCalendarRebaser::rebaseDays : AS_STORED;
  }

  private PhysicalValueConverter instants() {
    if (isInt96()) {
      return int96Micros(rebaser.legacyInt96() ? rebaser.microsRebase(column) : AS_STORED);
    }
    return numbersToLongs(
        rebaser.legacyDates() ? micros().andThen(rebaser.microsRebase(column)) : micros());
  }

  /**
   * Spark never writes timestamps without a zone in the legacy calendar, whatever the file's
   * metadata says.
   */
  private LongUnaryOperator wallClockTimes() {
    return logical instanceof DateLogicalTypeAnnotation
        ? days().andThen(day -> scaled(day, MICROS_PER_DAY))
        : micros();
  }

  private static PhysicalValueConverter int96Micros(LongUnaryOperator rebase) {
    return int96((day, nanos) -> rebase.applyAsLong(day * MICROS_PER_DAY + nanos / 1000));
  }

  /** The function is given the days since 1970, and the nanoseconds since midnight. */
  private static PhysicalValueConverter int96(LongBinaryOperator time) {
    return binariesToLongs(
        (data, from, to) -> {
          ByteBuffer bytes = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
          return time.applyAsLong(
              bytes.getInt(from + Long.BYTES) - JULIAN_DAY_OF_EPOCH, bytes.getLong(from));
        });
  }

  private LongUnaryOperator micros() {
    if (isBareTime()) {
      return AS_STORED;
    }
    if (!(logical instanceof TimestampLogicalTypeAnnotation timestamp)) {
      throw mismatch();
    }
    return switch (timestamp.getUnit()) {
      case MICROS -> AS_STORED;
      case MILLIS -> millis -> scaled(millis, 1000);
      case NANOS -> throw mismatch();
    };
  }

  private PhysicalValueConverter nanos() {
    if (isInt96()) {
      return int96((day, nanos) -> Math.addExact(scaled(day, MICROS_PER_DAY * 1000), nanos));
    }
    boolean inNanos =
        logical instanceof TimestampLogicalTypeAnnotation timestamp
            && timestamp.getUnit() == LogicalTypeAnnotation.TimeUnit.NANOS;
    return numbersToLongs(
        inNanos || isBareTime()
            ? AS_STORED
            : wallClockTimes().andThen(micros -> scaled(micros, 1000)));
  }

  private LongUnaryOperator microsOfDay() {
    if (!(logical instanceof TimeLogicalTypeAnnotation time)) {
      require(isBareTime());
      return AS_STORED;
    }
    return switch (time.getUnit()) {
      case MICROS -> AS_STORED;
      case MILLIS -> millis -> millis * 1000;
      case NANOS -> throw mismatch();
    };
  }

  private boolean isInt96() {
    return physical == PrimitiveTypeName.INT96;
  }

  /**
   * Whether a time is stored as a plain INT64, as in some files that were imported into an Iceberg
   * table. Spark takes it to be in the column's own unit there, and refuses it in other formats.
   */
  private boolean isBareTime() {
    return !lenient && physical == PrimitiveTypeName.INT64 && isInteger() && !isUnsigned();
  }

  private PhysicalValueConverter bytes() {
    if (requested.kind() == Type.Kind.STRING && logical instanceof UUIDLogicalTypeAnnotation) {
      return binariesToBytes(
          value -> {
            ByteBuffer halves = ByteBuffer.wrap(value);
            return new UUID(halves.getLong(), halves.getLong()).toString().getBytes(UTF_8);
          });
    }
    require(isBytes() && (lenient || !(logical instanceof DecimalLogicalTypeAnnotation)));
    require(requested.kind() == Type.Kind.BINARY || physical == PrimitiveTypeName.BINARY);
    return binariesAsStored(column);
  }

  private boolean isInteger() {
    return (physical == PrimitiveTypeName.INT32 || physical == PrimitiveTypeName.INT64)
        && (logical == null || logical instanceof IntLogicalTypeAnnotation);
  }

  private boolean isUnsigned() {
    return logical instanceof IntLogicalTypeAnnotation integer && !integer.isSigned();
  }

  private boolean isBytes() {
    return physical == PrimitiveTypeName.BINARY
        || physical == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
  }

  private long scaled(long value, long factor) {
    long product = value * factor;
    if (Math.multiplyHigh(value, factor) != product >> 63) {
      throw outOfRange();
    }
    return product;
  }

  private void require(boolean readable) {
    if (!readable) {
      throw mismatch();
    }
  }

  private ReadRefusedException mismatch() {
    return mismatch(column, physical + (logical == null ? "" : " " + logical), requested);
  }

  private ReadRefusedException outOfRange() {
    return ReadRefusedException.ofColumn(
        column, "holds a value outside the range of " + requested + ". Correct or delete its row.");
  }
}
