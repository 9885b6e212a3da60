package io.lakesync.lake.iceberg.schema;

import java.nio.ByteBuffer;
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
import org.apache.iceberg.util.UUIDUtil;
import org.jspecify.annotations.Nullable;

/** Converts Iceberg's values to the Java classes that the lake API uses. */
public final class IcebergValueConverter {
  private IcebergValueConverter() {}

  /** Converts from Iceberg's internal representation, in which dates and times are numbers. */
  public static @Nullable Object ofInternal(Type type, @Nullable Object value) {
    return ofGeneric(type, GenericDataUtil.internalToGeneric(type, value));
  }

  /**
   * Converts a value from Iceberg's generic readers. It has the file's type, which may be narrower
   * than the table's.
   */
  public static @Nullable Object ofGeneric(Type type, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    return switch (type.typeId()) {
      case LONG -> ((Number) value).longValue();
      case DOUBLE -> ((Number) value).doubleValue();
      case TIMESTAMP -> instant(value).truncatedTo(ChronoUnit.MICROS);
      case STRING -> ((CharSequence) value).toString();
      case UUID -> (value instanceof UUID ? value : UUIDUtil.convert(bytes(value))).toString();
      case BINARY, FIXED -> bytes(value);
      case STRUCT -> struct(type.asStructType().fields(), (StructLike) value);
      case LIST ->
          ((List<?>) value)
              .stream().map(item -> ofGeneric(type.asListType().elementType(), item)).toList();
      case MAP ->
          ((Map<?, ?>) value).entrySet().stream().map(e -> entry(type.asMapType(), e)).toList();
      default -> value;
    };
  }

  private static Instant instant(Object time) {
    if (time instanceof LocalDate day) {
      return day.atStartOfDay().toInstant(ZoneOffset.UTC);
    }
    return time instanceof LocalDateTime wallClock
        ? wallClock.toInstant(ZoneOffset.UTC)
        : ((OffsetDateTime) time).toInstant();
  }

  private static byte[] bytes(Object value) {
    return value instanceof ByteBuffer buffer ? ByteBuffers.toByteArray(buffer) : (byte[]) value;
  }

  private static List<?> struct(List<Types.NestedField> fields, StructLike struct) {
    return IntStream.range(0, fields.size())
        .mapToObj(i -> ofGeneric(fields.get(i).type(), struct.get(i, Object.class)))
        .toList();
  }

  private static Object entry(Types.MapType type, Map.Entry<?, ?> entry) {
    return new SimpleImmutableEntry<>(
        ofGeneric(type.keyType(), entry.getKey()), ofGeneric(type.valueType(), entry.getValue()));
  }
}
