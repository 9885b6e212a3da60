package io.lakesync.lake.iceberg.schema;

import io.lakesync.lake.api.VariantValue;
import io.lakesync.lake.parquet.variant.VariantDecoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.data.GenericDataUtil;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.iceberg.util.UUIDUtil;
import org.apache.iceberg.variants.Variant;
import org.jspecify.annotations.Nullable;

/** Converts Iceberg's values to the Java classes that the lake API uses. */
public final class IcebergValueConverter {
  private IcebergValueConverter() {}

  /** Converts from Iceberg's internal representation, in which dates and times are numbers. */
  public static @Nullable Object ofInternal(Type type, @Nullable Object value) {
    return ofGeneric("", type, GenericDataUtil.internalToGeneric(type, value));
  }

  /**
   * Converts a value from Iceberg's generic readers. It has the file's type, which may be narrower
   * than the table's. The column's name appears only in error messages.
   */
  public static @Nullable Object ofGeneric(String column, Type type, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    return switch (type.typeId()) {
      case LONG -> ((Number) value).longValue();
      case DOUBLE -> ((Number) value).doubleValue();
      case TIMESTAMP -> instant(value, ChronoUnit.MICROS).truncatedTo(ChronoUnit.MICROS);
      case TIMESTAMP_NANO -> instant(value, ChronoUnit.NANOS);
      case TIME -> value instanceof Long micros ? DateTimeUtil.timeFromMicros(micros) : value;
      case VARIANT -> variant(column, (Variant) value);
      case STRING -> ((CharSequence) value).toString();
      case UUID -> (value instanceof UUID ? value : UUIDUtil.convert(bytes(value))).toString();
      case BINARY, FIXED, GEOMETRY, GEOGRAPHY -> bytes(value);
      case STRUCT -> struct(column, type.asStructType().fields(), (StructLike) value);
      case LIST ->
          ((List<?>) value)
              .stream()
                  .map(item -> ofGeneric(column, type.asListType().elementType(), item))
                  .toList();
      case MAP ->
          ((Map<?, ?>) value)
              .entrySet().stream().map(e -> entry(column, type.asMapType(), e)).toList();
      default -> value;
    };
  }

  /** A plain number, which an imported file may have, is in the column's unit. */
  private static Instant instant(Object time, ChronoUnit unit) {
    if (time instanceof Long count) {
      return Instant.EPOCH.plus(count, unit);
    }
    if (time instanceof LocalDate day) {
      return day.atStartOfDay().toInstant(ZoneOffset.UTC);
    }
    return time instanceof LocalDateTime wallClock
        ? wallClock.toInstant(ZoneOffset.UTC)
        : ((OffsetDateTime) time).toInstant();
  }

  /** The library has put a shredded variant together by now, and encodes it as a plain one. */
  private static VariantValue variant(String column, Variant variant) {
    byte[] metadata = new byte[variant.metadata().sizeInBytes()];
    variant.metadata().writeTo(ByteBuffer.wrap(metadata).order(ByteOrder.LITTLE_ENDIAN), 0);
    byte[] value = new byte[variant.value().sizeInBytes()];
    variant.value().writeTo(ByteBuffer.wrap(value).order(ByteOrder.LITTLE_ENDIAN), 0);
    return VariantDecoder.decode(column, metadata, value);
  }

  private static byte[] bytes(Object value) {
    return value instanceof ByteBuffer buffer ? ByteBuffers.toByteArray(buffer) : (byte[]) value;
  }

  private static List<?> struct(String column, List<Types.NestedField> fields, StructLike struct) {
    return IntStream.range(0, fields.size())
        .mapToObj(i -> ofGeneric(column, fields.get(i).type(), struct.get(i, Object.class)))
        .toList();
  }

  private static Object entry(String column, Types.MapType type, Map.Entry<?, ?> entry) {
    return new SimpleImmutableEntry<>(
        ofGeneric(column, type.keyType(), entry.getKey()),
        ofGeneric(column, type.valueType(), entry.getValue()));
  }
}
