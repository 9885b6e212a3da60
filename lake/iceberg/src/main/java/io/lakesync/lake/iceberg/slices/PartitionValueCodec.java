package io.lakesync.lake.iceberg.slices;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/**
 * Converts partition values to and from text. A value's text stays the same when its column's type
 * is widened, so slice ids do too.
 */
final class PartitionValueCodec {
  private PartitionValueCodec() {}

  static String key(PartitionSpec spec, StructLike partition) {
    return IntStream.range(0, spec.fields().size())
        .mapToObj(i -> "/" + text(partition.get(i, Object.class)))
        .collect(Collectors.joining("", Integer.toString(spec.specId()), ""));
  }

  /**
   * The values of identity partitions, by source field id. As in Spark, they take precedence over
   * the values in the file.
   */
  static Map<Integer, @Nullable String> constants(PartitionSpec spec, StructLike partition) {
    Map<Integer, @Nullable String> constants = new HashMap<>();
    for (int i = 0; i < spec.fields().size(); i++) {
      PartitionField field = spec.fields().get(i);
      // Skip a column that has been dropped, for which the library gives null.
      if (field.transform().isIdentity() && spec.schema().findField(field.sourceId()) != null) {
        constants.put(field.sourceId(), text(partition.get(i, Object.class)));
      }
    }
    return constants;
  }

  /** Parses a value into Iceberg's internal representation. */
  static @Nullable Object parse(Type type, @Nullable String text) {
    if (text == null) {
      return null;
    }
    return switch (type.typeId()) {
      case BOOLEAN -> Boolean.valueOf(text);
      case INTEGER, DATE -> Integer.valueOf(text);
      case LONG, TIME, TIMESTAMP, TIMESTAMP_NANO -> Long.valueOf(text);
      case FLOAT -> Float.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      case DECIMAL -> new BigDecimal(text);
      case UUID -> UUID.fromString(text);
      case BINARY, FIXED -> ByteBuffer.wrap(HexFormat.of().parseHex(text));
      default -> text;
    };
  }

  private static @Nullable String text(@Nullable Object value) {
    if (value instanceof ByteBuffer bytes) {
      return HexFormat.of().formatHex(ByteBuffers.toByteArray(bytes));
    }
    if (value instanceof Float || value instanceof Double) {
      // Use hex, because the decimal form differs between JDKs.
      return Double.toHexString(((Number) value).doubleValue());
    }
    return value == null ? null : value.toString();
  }
}
