package io.lakesync.lake.iceberg;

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

/** Brings Iceberg's values into the classes of the lake API. */
final class Values {
  private Values() {}

  /** From the form that Iceberg's metadata has, where dates and times are numbers. */
  static @Nullable Object ofInternal(Type type, @Nullable Object value) {
    return ofGeneric(type, GenericDataUtil.internalToGeneric(type, value));
  }

  /** From what Iceberg's generic readers give, which follows the stored type where that differs. */
  static @Nullable Object ofGeneric(Type type, @Nullable Object value) {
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
