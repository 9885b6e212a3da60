package io.lakesync.executor.values;

import io.lakesync.lake.api.Type;
import io.lakesync.pinot.PinotJson;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes a struct, list or map as Spark's {@code to_json} does, but with times to the microsecond.
 */
final class SparkJsonWriter {
  private static final DateTimeFormatter TO_MILLIS = timeFormat(3);
  private static final DateTimeFormatter TO_MICROS = timeFormat(6);
  private static final int NANOS_PER_MILLI = 1_000_000;

  private SparkJsonWriter() {}

  static String of(Object value, Type type) {
    return PinotJson.toJson(tree(value, type));
  }

  private static @Nullable Object treeOrNull(@Nullable Object value, Type type) {
    return value == null ? null : tree(value, type);
  }

  private static Object tree(Object value, Type type) {
    return switch (type.kind()) {
      case DATE -> value.toString();
      case TIMESTAMP -> time((Instant) value) + "Z";
      case TIMESTAMP_NTZ -> time((Instant) value);
      case STRUCT -> struct((List<?>) value, type);
      case LIST -> ((List<?>) value).stream().map(item -> treeOrNull(item, type.child(0))).toList();
      case MAP ->
          type.child(0).nested() ? pairs((List<?>) value, type) : map((List<?>) value, type);
      default -> value;
    };
  }

  /** Leaves null fields out. */
  private static Map<String, Object> struct(List<?> values, Type type) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      if (value != null) {
        object.put(type.children().get(i).name(), tree(value, type.child(i)));
      }
    }
    return object;
  }

  private static Map<String, @Nullable Object> map(List<?> entries, Type type) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (Object item : entries) {
      Map.Entry<?, ?> entry = (Map.Entry<?, ?>) item;
      Object key = tree(entry.getKey(), type.child(0));
      object.put(
          key instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : key.toString(),
          treeOrNull(entry.getValue(), type.child(1)));
    }
    return object;
  }

  private static List<Map<String, Object>> pairs(List<?> entries, Type type) {
    return entries.stream()
        .map(item -> (Map.Entry<?, ?>) item)
        .map(entry -> struct(Arrays.asList(entry.getKey(), entry.getValue()), type))
        .toList();
  }

  private static String time(Instant time) {
    return (time.get(ChronoField.NANO_OF_SECOND) % NANOS_PER_MILLI == 0 ? TO_MILLIS : TO_MICROS)
        .format(time);
  }

  private static DateTimeFormatter timeFormat(int digits) {
    return new DateTimeFormatterBuilder()
        .append(DateTimeFormatter.ISO_LOCAL_DATE)
        .appendPattern("'T'HH:mm:ss")
        .appendFraction(ChronoField.NANO_OF_SECOND, digits, digits, true)
        .toFormatter(Locale.ROOT)
        .withZone(ZoneOffset.UTC);
  }
}
