package io.lakesync.lake.delta;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.common.Refusal;
import io.lakesync.lake.parquet.Wanted;
import java.util.Arrays;
import java.util.Map;

/**
 * How a table ties its columns to stored ones. A {@link Field#physicalId} is the physical name,
 * after the field id and a colon where columns are mapped by id. Turning on mapping by name makes
 * each name its column's physical name, and so changes no physical id.
 */
enum Mapping {
  NONE,
  NAME,
  ID;

  static Mapping of(Map<String, String> properties) {
    String mode = properties.getOrDefault("delta.columnMapping.mode", "none");
    return Arrays.stream(values())
        .filter(mapping -> mapping.name().equalsIgnoreCase(mode))
        .findAny()
        .orElseThrow(
            () ->
                new Refusal("its column mapping mode is \"" + mode + "\". Use none, name or id."));
  }

  /** The physical id of a field in the log's schema. */
  String physicalId(JsonNode field) {
    return switch (this) {
      case NONE -> field.required("name").asText();
      case NAME -> mapped(field, "physicalName");
      case ID -> mapped(field, "id") + ":" + mapped(field, "physicalName");
    };
  }

  String physicalName(Field field) {
    String id = field.physicalId();
    return this == ID ? id.substring(id.indexOf(':') + 1) : id;
  }

  Wanted stored(Field field) {
    return this == ID ? new Wanted.ById(field, Mapping::fieldId) : new Wanted.ByName(field);
  }

  static int fieldId(Field field) {
    String id = field.physicalId();
    return Integer.parseInt(id, 0, id.indexOf(':'), 10);
  }

  private static String mapped(JsonNode field, String property) {
    String key = "delta.columnMapping." + property;
    JsonNode value = field.path("metadata").get(key);
    if (value == null) {
      throw new Refusal(
          "it maps its columns, but the metadata of %s lacks %s. Repair the table's schema."
              .formatted(field.path("name"), key));
    }
    return value.asText();
  }
}
