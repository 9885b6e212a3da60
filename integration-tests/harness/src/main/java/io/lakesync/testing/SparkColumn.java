package io.lakesync.testing;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A column of Spark's, which knows the one spelling of its values.
 *
 * @param type the type as Spark spells it in JSON
 */
public record SparkColumn(String name, JsonNode type) {
  static List<SparkColumn> of(JsonNode struct) {
    return struct
        .get("fields")
        .valueStream()
        .map(field -> new SparkColumn(field.get("name").asText(), field.get("type")))
        .toList();
  }

  /** Spark's name for the sort of type, such as {@code integer}, {@code decimal} or {@code map}. */
  public String kind() {
    return (nested() ? type.get("type") : type).asText().replaceFirst("\\(.*", "");
  }

  /** A struct's fields, an array's element, or a map's key and value. */
  public List<SparkColumn> children() {
    return switch (kind()) {
      case "struct" -> of(type);
      case "array" -> List.of(child("elementType"));
      case "map" -> List.of(child("keyType"), child("valueType"));
      default -> List.of();
    };
  }

  boolean nested() {
    return type.isObject();
  }

  boolean time() {
    return kind().equals("date") || kind().startsWith("timestamp");
  }

  /**
   * A value in Spark's JSON as plain Java: whole numbers as {@link Long}, decimals without trailing
   * zeros, every time as an {@link Instant}, binary in hex, and structs and maps as sorted maps.
   */
  @Nullable Object value(JsonNode json) {
    if (json.isNull() || json.isMissingNode()) {
      return null;
    }
    String text = json.asText();
    return switch (kind()) {
      case "boolean" -> Boolean.valueOf(text);
      case "byte", "short", "integer", "long" -> Long.valueOf(text);
      case "float" -> Float.valueOf(text);
      case "double" -> Double.valueOf(text);
      case "decimal" -> new BigDecimal(text).stripTrailingZeros();
      case "date" -> LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC);
      case "timestamp" -> Instant.parse(text);
      case "timestamp_ntz" -> LocalDateTime.parse(text).toInstant(ZoneOffset.UTC);
      case "binary" -> HexFormat.of().formatHex(Base64.getDecoder().decode(text));
      case "struct" -> row(of(type), json);
      case "array" -> json.valueStream().map(child("elementType")::value).toList();
      case "map" -> entries(json);
      default -> text;
    };
  }

  /** A value of Pinot's, from the column type that {@code lakesync init} declares. */
  @Nullable Object valueInPinot(JsonNode json) {
    if (nested()) {
      return value(Json.parseExactly(json.asText()));
    }
    if (time()) {
      return Instant.ofEpochMilli(Long.parseLong(json.asText()));
    }
    return kind().equals("binary") ? json.asText() : value(json);
  }

  /** What a Pinot TIMESTAMP keeps of a value. */
  static @Nullable Object floored(@Nullable Object value) {
    return value instanceof Instant time ? time.truncatedTo(ChronoUnit.MILLIS) : value;
  }

  static Map<String, @Nullable Object> row(List<SparkColumn> columns, JsonNode json) {
    Map<String, @Nullable Object> row = new TreeMap<>();
    columns.forEach(column -> row.put(column.name, column.value(json.path(column.name))));
    return row;
  }

  private Map<String, @Nullable Object> entries(JsonNode json) {
    Map<String, @Nullable Object> entries = new TreeMap<>();
    json.forEachEntry((key, value) -> entries.put(key, child("valueType").value(value)));
    return entries;
  }

  private SparkColumn child(String role) {
    return new SparkColumn(role, type.get(role));
  }
}
