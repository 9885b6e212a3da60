package io.lakesync.lake.parquet.variant;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.api.Type.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * A scalar column of a shredded variant.
 *
 * @param physical the kind to read the column as, which ignores its logical type
 * @param toContent turns such a value into the variant's content, by the logical type
 */
record ShreddedScalarConverter(Kind physical, UnaryOperator<Object> toContent) {
  /** Empty if no variant has such a type. */
  static Optional<ShreddedScalarConverter> of(PrimitiveType stored) {
    Optional<Kind> physical =
        switch (stored.getPrimitiveTypeName()) {
          case BOOLEAN -> Optional.of(Kind.BOOLEAN);
          case INT32 -> Optional.of(Kind.INT);
          case INT64 -> Optional.of(Kind.LONG);
          case FLOAT -> Optional.of(Kind.FLOAT);
          case DOUBLE -> Optional.of(Kind.DOUBLE);
          case BINARY, FIXED_LEN_BYTE_ARRAY -> Optional.of(Kind.BINARY);
          case INT96 -> Optional.empty();
        };
    UnaryOperator<Object> conversion = conversion(stored.getLogicalTypeAnnotation());
    return conversion == null
        ? Optional.empty()
        : physical.map(kind -> new ShreddedScalarConverter(kind, conversion));
  }

  private static @Nullable UnaryOperator<Object> conversion(
      @Nullable LogicalTypeAnnotation logical) {
    if (logical == null || (logical instanceof IntLogicalTypeAnnotation type && type.isSigned())) {
      return value -> value instanceof Integer narrow ? (Object) narrow.longValue() : value;
    }
    if (logical instanceof DecimalLogicalTypeAnnotation type) {
      return value -> decimal(value, type.getScale());
    }
    if (logical instanceof TimestampLogicalTypeAnnotation type) {
      ChronoUnit unit = ChronoUnit.valueOf(type.getUnit().name());
      return value -> VariantDecoder.timestamp((Long) value, unit, type.isAdjustedToUTC());
    }
    if (logical instanceof TimeLogicalTypeAnnotation type
        && type.getUnit() == LogicalTypeAnnotation.TimeUnit.MICROS) {
      return value -> LocalTime.MIDNIGHT.plus((Long) value, ChronoUnit.MICROS);
    }
    if (logical.equals(LogicalTypeAnnotation.dateType())) {
      return value -> LocalDate.ofEpochDay((Integer) value);
    }
    if (logical.equals(LogicalTypeAnnotation.stringType())) {
      return value -> new String((byte[]) value, UTF_8);
    }
    return logical.equals(LogicalTypeAnnotation.uuidType()) ? ShreddedScalarConverter::uuid : null;
  }

  private static BigDecimal decimal(Object unscaled, int scale) {
    return VariantDecoder.withoutTrailingZeros(
        unscaled instanceof byte[] bytes
            ? new BigDecimal(new BigInteger(bytes), scale)
            : BigDecimal.valueOf(((Number) unscaled).longValue(), scale));
  }

  private static UUID uuid(Object bytes) {
    ByteBuffer halves = ByteBuffer.wrap((byte[]) bytes);
    return new UUID(halves.getLong(), halves.getLong());
  }
}
