package io.lakesync.lake.parquet;

import static io.lakesync.lake.parquet.LegacyCalendarRebaser.MICROS_PER_DAY;

import io.lakesync.lake.api.Type;
import io.lakesync.lake.common.BatchLimits;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.parquet.ValueDecoder.ToBytes;
import io.lakesync.lake.parquet.ValueDecoder.ToDouble;
import io.lakesync.lake.parquet.ValueDecoder.ToLong;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;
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
 * Chooses the {@link ValueDecoder} that reads a stored primitive as the requested type, which must
 * be the same or wider.
 *
 * <p>In lenient mode it follows Spark: for a plain number, a date or bytes, only the physical type
 * matters and the logical type is ignored. A timestamp can then be read as a long.
 */
final class ValueDecoderFactory {
  static final int MAX_LONG_DIGITS = 18;
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

  private final String column;
  private final PrimitiveTypeName physical;
  private final @Nullable LogicalTypeAnnotation logical;
  private final Type requested;
  private final LegacyCalendarRebaser rebaser;
  private final boolean lenient;

  ValueDecoderFactory(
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

  ValueDecoder decoder() {
    return switch (requested.kind()) {
      case BOOLEAN -> {
        require(physical == PrimitiveTypeName.BOOLEAN);
        yield new ToLong(in -> in.readBoolean() ? 1 : 0);
      }
      case BYTE -> signed(Byte.SIZE);
      case SHORT -> signed(Short.SIZE);
      case INT, YEAR_MONTH_INTERVAL -> signed(Integer.SIZE);
      case LONG, DAY_TIME_INTERVAL -> new ToLong(integers());
      case FLOAT -> {
        require(physical == PrimitiveTypeName.FLOAT);
        yield new ToDouble(ValuesReader::readFloat);
      }
      case DOUBLE -> doubles();
      case DECIMAL -> decimals();
      case DATE -> new ToLong(days());
      case TIMESTAMP -> new ToLong(instants());
      case TIMESTAMP_NTZ -> new ToLong(wallClockTimes());
      case TIMESTAMP_NANOS, TIMESTAMP_NTZ_NANOS -> new ToLong(nanos());
      case TIME -> new ToLong(microsOfDay());
      case STRING, BINARY, GEOSPATIAL -> bytes();
      case STRUCT, LIST, MAP, VARIANT, VOID, UNSUPPORTED -> throw mismatch();
    };
  }

  /**
   * Decodes a signed integer of this width. As in Spark, an unsigned integer of the same width is
   * reinterpreted as signed. Any other value that does not fit is refused.
   */
  private ValueDecoder signed(int bits) {
    require(physical == PrimitiveTypeName.INT32);
    boolean keepsBits = lenient && LogicalTypeAnnotation.intType(bits, false).equals(logical);
    int spare = Long.SIZE - bits;
    return new ToLong(
        then(
            integers(),
            value -> {
              long fitted = (value << spare) >> spare;
              if (fitted != value && !keepsBits) {
                throw outOfRange();
              }
              return fitted;
            }));
  }

  private ToLongFunction<ValuesReader> integers() {
    require(lenient || isInteger());
    if (physical == PrimitiveTypeName.INT32) {
      return isUnsigned()
          ? in -> Integer.toUnsignedLong(in.readInteger())
          : ValueDecoderFactory::int32;
    }
    require(physical == PrimitiveTypeName.INT64 && (lenient || !isUnsigned()));
    return ValuesReader::readLong;
  }

  private ValueDecoder doubles() {
    return switch (physical) {
      case DOUBLE -> new ToDouble(ValuesReader::readDouble);
      case FLOAT -> new ToDouble(ValuesReader::readFloat);
      case INT32 -> {
        ToLongFunction<ValuesReader> whole = integers();
        yield new ToDouble(in -> (double) whole.applyAsLong(in));
      }
      default -> throw mismatch();
    };
  }

  private ValueDecoder decimals() {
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
      long smallFactor = factor.longValueExact();
      return new ToLong(then(smallUnscaled(), value -> scaled(value, smallFactor)));
    }
    if (isBytes() && requested.scale() == scale) {
      return new ToBytes(ValuesReader::readBytes);
    }
    return new ToBytes(
        in -> Binary.fromConstantByteArray(unscaled(in).multiply(factor).toByteArray()));
  }

  private ToLongFunction<ValuesReader> smallUnscaled() {
    if (isBytes()) {
      return in -> bigEndian(in.readBytes().toByteBuffer());
    }
    if (isInteger()) {
      return integers();
    }
    return physical == PrimitiveTypeName.INT32
        ? ValueDecoderFactory::int32
        : ValuesReader::readLong;
  }

  private long bigEndian(ByteBuffer bytes) {
    long value = bytes.get();
    while (bytes.hasRemaining()) {
      value = scaled(value, 256) | (bytes.get() & 0xff);
    }
    return value;
  }

  private BigInteger unscaled(ValuesReader in) {
    if (isBytes()) {
      return new BigInteger(in.readBytes().getBytesUnsafe());
    }
    boolean narrow = physical == PrimitiveTypeName.INT32;
    BigInteger value = BigInteger.valueOf(narrow ? in.readInteger() : in.readLong());
    return value.signum() < 0 && isUnsigned()
        ? value.add(BigInteger.ONE.shiftLeft(narrow ? Integer.SIZE : Long.SIZE))
        : value;
  }

  private ToLongFunction<ValuesReader> days() {
    require(physical == PrimitiveTypeName.INT32);
    require(lenient || logical == null || logical instanceof DateLogicalTypeAnnotation);
    return rebaser.legacyDates()
        ? then(ValueDecoderFactory::int32, LegacyCalendarRebaser::rebaseDays)
        : ValueDecoderFactory::int32;
  }

  private ToLongFunction<ValuesReader> instants() {
    boolean legacy =
        physical == PrimitiveTypeName.INT96 ? rebaser.legacyInt96() : rebaser.legacyDates();
    return legacy ? then(micros(), rebaser.microsRebase(column)) : micros();
  }

  /**
   * Spark never writes timestamps without a zone in the legacy calendar, whatever the file's
   * metadata says.
   */
  private ToLongFunction<ValuesReader> wallClockTimes() {
    return logical instanceof DateLogicalTypeAnnotation
        ? then(days(), day -> scaled(day, MICROS_PER_DAY))
        : micros();
  }

  private ToLongFunction<ValuesReader> micros() {
    if (physical == PrimitiveTypeName.INT96) {
      return in -> {
        ByteBuffer bytes = in.readBytes().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        long nanosOfDay = bytes.getLong();
        return (bytes.getInt() - JULIAN_DAY_OF_EPOCH) * MICROS_PER_DAY + nanosOfDay / 1000;
      };
    }
    if (isBareTime()) {
      return ValuesReader::readLong;
    }
    if (!(logical instanceof TimestampLogicalTypeAnnotation timestamp)) {
      throw mismatch();
    }
    return switch (timestamp.getUnit()) {
      case MICROS -> ValuesReader::readLong;
      case MILLIS -> in -> scaled(in.readLong(), 1000);
      case NANOS -> throw mismatch();
    };
  }

  private ToLongFunction<ValuesReader> nanos() {
    if (physical == PrimitiveTypeName.INT96) {
      return in -> {
        ByteBuffer bytes = in.readBytes().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        long nanosOfDay = bytes.getLong();
        long midnight = scaled(bytes.getInt() - JULIAN_DAY_OF_EPOCH, MICROS_PER_DAY * 1000);
        return Math.addExact(midnight, nanosOfDay);
      };
    }
    boolean inNanos =
        logical instanceof TimestampLogicalTypeAnnotation timestamp
            && timestamp.getUnit() == LogicalTypeAnnotation.TimeUnit.NANOS;
    return inNanos || isBareTime()
        ? ValuesReader::readLong
        : then(wallClockTimes(), micros -> scaled(micros, 1000));
  }

  private ToLongFunction<ValuesReader> microsOfDay() {
    if (!(logical instanceof TimeLogicalTypeAnnotation time)) {
      require(isBareTime());
      return ValuesReader::readLong;
    }
    return switch (time.getUnit()) {
      case MICROS -> ValuesReader::readLong;
      case MILLIS -> in -> in.readInteger() * 1000L;
      case NANOS -> throw mismatch();
    };
  }

  /**
   * Whether a time is stored as a plain INT64, as in some files that were imported into an Iceberg
   * table. Spark takes it to be in the column's own unit there, and refuses it in other formats.
   */
  private boolean isBareTime() {
    return !lenient && physical == PrimitiveTypeName.INT64 && isInteger() && !isUnsigned();
  }

  private ValueDecoder bytes() {
    if (requested.kind() == Type.Kind.STRING && logical instanceof UUIDLogicalTypeAnnotation) {
      return new ToBytes(
          in -> {
            ByteBuffer halves = in.readBytes().toByteBuffer();
            return Binary.fromString(new UUID(halves.getLong(), halves.getLong()).toString());
          });
    }
    require(isBytes() && (lenient || !(logical instanceof DecimalLogicalTypeAnnotation)));
    require(requested.kind() == Type.Kind.BINARY || physical == PrimitiveTypeName.BINARY);
    return new ToBytes(
        in -> {
          Binary value = in.readBytes();
          BatchLimits.checkValueSize(column, value.length());
          return value;
        });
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

  private static long int32(ValuesReader in) {
    return in.readInteger();
  }

  private static ToLongFunction<ValuesReader> then(
      ToLongFunction<ValuesReader> first, LongUnaryOperator second) {
    return in -> second.applyAsLong(first.applyAsLong(in));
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
