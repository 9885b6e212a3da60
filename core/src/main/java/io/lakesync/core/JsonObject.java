package io.lakesync.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object as plain maps and lists. Reading Pinot's configs this way shows the fields of every
 * Pinot version, with no getter to link against.
 */
public record JsonObject(Map<String, @Nullable Object> fields) {
  public static final JsonObject EMPTY = new JsonObject(Map.of());

  /** The object under a key, or an empty one. */
  public JsonObject child(String key) {
    return of(fields.get(key));
  }

  /** The objects in the list under a key. */
  public List<JsonObject> children(String key) {
    return fields.get(key) instanceof List<?> list
        ? list.stream().map(JsonObject::of).toList()
        : List.of();
  }

  /** The list under a key, to be changed in place. It is added if there is none. */
  @SuppressWarnings("unchecked") // JSON's lists hold anything.
  public List<Object> list(String key) {
    return (List<Object>) fields.computeIfAbsent(key, absent -> new ArrayList<>());
  }

  /** The scalar under a key, or "". */
  public String text(String key) {
    return Objects.toString(fields.get(key), "");
  }

  public boolean isTrue(String key) {
    return Boolean.parseBoolean(text(key));
  }

  /** Wraps a parsed value. Anything but an object counts as an empty one. */
  @SuppressWarnings("unchecked") // JSON's keys are strings.
  public static JsonObject of(@Nullable Object value) {
    return new JsonObject(
        value instanceof Map<?, ?> map ? (Map<String, @Nullable Object>) map : Map.of());
  }
}
