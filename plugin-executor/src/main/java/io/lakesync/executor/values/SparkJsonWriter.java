package io.lakesync.executor.values;

import static java.util.stream.Collectors.joining;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.IntervalLiteral;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.VariantValue;
import io.lakesync.pinot.PinotJson;
import java.time.Instant;
import java.time.LocalTime;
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
 * Writes a struct, list, map or variant as Spark's {@code to_json} does, but with all the digits of
 * its times.
 */
final class SparkJsonWriter {
  private static final DateTimeFormatter TO_MILLIS = timeFormat(3);
  private static final DateTimeFormatter TO_MICROS = timeFormat(6);
  private static final DateTimeFormatter TO_NANOS = timeFormat(9);
  private static final int NANOS_PER_MICRO = 1000;
  private static final int NANOS_PER_MILLI = 1_000_000;

  private SparkJsonWriter() {}

  static String of(Object value, Type type) {
    Object tree = tree(value, type);
    return hasVariant(type) ? jsonWithVariants(tree) : PinotJson.toJson(tree);
  }

  /** The text of a string, a time or an interval, which is the same inside and outside JSON. */
  static String scalarText(Object value, Type type) {
    return tree(value, type).toString();
  }

  private static boolean hasVariant(Type type) {
    for (Field child : type.children()) {
      if (hasVariant(child.type())) {
        return true;
      }
    }
    return type.kind() == Type.Kind.VARIANT;
  }

  /** Pinot's mapper cannot embed a variant's finished JSON, so it gets only the other leaves. */
  private static String jsonWithVariants(@Nullable Object tree) {
    if (tree instanceof VariantValue variant) {
      return variant.toJson();
    }
    if (tree instanceof List<?> array) {
      return array.stream().map(SparkJsonWriter::jsonWithVariants).collect(joining(",", "[", "]"));
    }
    if (tree instanceof Map<?, ?> object) {
      return object.entrySet().stream()
          .map(entry -> jsonWithVariants(entry.getKey()) + ":" + jsonWithVariants(entry.getValue()))
          .collect(joining(",", "{", "}"));
    }
    return tree == null ? "null" : PinotJson.toJson(tree);
  }

  private static @Nullable Object treeOrNull(@Nullable Object value, Type type) {
    return value == null ? null : tree(value, type);
  }

  private static Object tree(Object value, Type type) {
    return switch (type.kind()) {
      case DATE -> value.toString();
      case TIMESTAMP, TIMESTAMP_NANOS -> time((Instant) value) + "Z";
      case TIMESTAMP_NTZ, TIMESTAMP_NTZ_NANOS -> time((Instant) value);
      case TIME -> DateTimeFormatter.ISO_LOCAL_TIME.format((LocalTime) value);
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL ->
          IntervalLiteral.format(((Number) value).longValue(), type);
      case STRUCT -> struct((List<?>) value, type);
      case LIST -> ((List<?>) value).stream().map(item -> treeOrNull(item, type.child(0))).toList();
      case MAP ->
          type.child(0).nested() ? pairs((List<?>) value, type) : map((List<?>) value, type);
      default -> value;
    };
  }

  /** Leaves null fields out, but not a variant's own null. */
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
      object.put(keyText(key), treeOrNull(entry.getValue(), type.child(1)));
    }
    return object;
  }

  private static String keyText(Object key) {
    if (key instanceof VariantValue variant) {
      return variant.toJson();
    }
    return key instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : key.toString();
  }

  private static List<Map<String, Object>> pairs(List<?> entries, Type type) {
    return entries.stream()
        .map(item -> (Map.Entry<?, ?>) item)
        .map(entry -> struct(Arrays.asList(entry.getKey(), entry.getValue()), type))
        .toList();
  }

  private static String time(Instant time) {
    int nanos = time.get(ChronoField.NANO_OF_SECOND);
    if (nanos % NANOS_PER_MICRO != 0) {
      return TO_NANOS.format(time);
    }
    return (nanos % NANOS_PER_MILLI == 0 ? TO_MILLIS : TO_MICROS).format(time);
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
