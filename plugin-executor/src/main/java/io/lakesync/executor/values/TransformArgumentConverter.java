package io.lakesync.executor.values;

import io.lakesync.core.mirror.columns.ComplexTypeOptions.ListsAsJson;
import io.lakesync.core.mirror.columns.ResolvedIngestionFunctions;
import io.lakesync.core.mirror.paths.PathValueExtractor;
import io.lakesync.core.mirror.paths.ResolvedFieldPaths;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.VariantValue;
import io.lakesync.pinot.PinotJson;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Converts source values to the Java types that Pinot's ingestion functions expect. */
final class TransformArgumentConverter {
  private TransformArgumentConverter() {}

  /** A function from the value of the path's top-level column to the argument for this input. */
  static Function<@Nullable Object, @Nullable Object> of(
      ResolvedIngestionFunctions.Input input, List<Field> path) {
    Type type = ResolvedFieldPaths.leafType(path);
    PathValueExtractor extractor = PathValueExtractor.forColumn(path, input.name());
    return value -> jsonIfAsked(of(extractor.extract(value), type), input.asJson());
  }

  /** Like Pinot, it looks at only the first element to tell whether a list is of primitives. */
  private static @Nullable Object jsonIfAsked(@Nullable Object value, ListsAsJson mode) {
    if (mode == ListsAsJson.NONE || !(value instanceof Object[] list)) {
      return value;
    }
    boolean nested = list.length > 0 && (list[0] instanceof Map || list[0] instanceof Object[]);
    return nested || mode == ListsAsJson.ALL ? PinotJson.toJson(list) : list;
  }

  /** Pinot's functions take a time in epoch milliseconds, and nested values as maps and arrays. */
  private static @Nullable Object of(@Nullable Object value, Type type) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case DATE -> ((LocalDate) value).atStartOfDay().toInstant(ZoneOffset.UTC).toEpochMilli();
      case TIMESTAMP, TIMESTAMP_NTZ, TIMESTAMP_NANOS, TIMESTAMP_NTZ_NANOS ->
          ((Instant) value).toEpochMilli();
      case TIME -> SparkJsonWriter.scalarText(value, type);
      case VARIANT -> ((VariantValue) value).toJson();
      case LIST -> ((List<?>) value).stream().map(item -> of(item, type.child(0))).toArray();
      case STRUCT -> struct((List<?>) value, type);
      case MAP -> map((List<?>) value, type);
      default -> value;
    };
  }

  private static Map<String, @Nullable Object> struct(List<?> values, Type type) {
    Map<String, @Nullable Object> struct = new LinkedHashMap<>();
    for (int i = 0; i < values.size(); i++) {
      struct.put(type.children().get(i).name(), of(values.get(i), type.child(i)));
    }
    return struct;
  }

  private static Map<@Nullable Object, @Nullable Object> map(List<?> entries, Type type) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (Object item : entries) {
      Map.Entry<?, ?> entry = (Map.Entry<?, ?>) item;
      map.put(of(entry.getKey(), type.child(0)), of(entry.getValue(), type.child(1)));
    }
    return map;
  }
}
