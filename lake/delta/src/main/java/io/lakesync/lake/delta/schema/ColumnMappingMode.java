package io.lakesync.lake.delta.schema;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.parquet.RequestedColumn;
import java.util.Arrays;
import java.util.Map;

/**
 * Delta's column mapping mode, which decides how a column is found in the data files. A field's
 * {@link Field#physicalId} is its physical name, or {@code <field id>:<physical name>} in the id
 * mode. Turning on the name mode makes each column's current name its physical name, and so changes
 * no physical id.
 */
public enum ColumnMappingMode {
  NONE,
  NAME,
  ID;

  public static ColumnMappingMode of(Map<String, String> properties) {
    String mode = properties.getOrDefault("delta.columnMapping.mode", "none");
    return Arrays.stream(values())
        .filter(mapping -> mapping.name().equalsIgnoreCase(mode))
        .findAny()
        .orElseThrow(
            () ->
                new ReadRefusedException(
                    "its column mapping mode is \"" + mode + "\". Use none, name or id."));
  }

  /** The physical id of a field in the log's schema. */
  String physicalId(JsonNode field) {
    return switch (this) {
      case NONE -> field.required("name").asText();
      case NAME -> mappingProperty(field, "physicalName");
      case ID -> mappingProperty(field, "id") + ":" + mappingProperty(field, "physicalName");
    };
  }

  public String physicalName(Field field) {
    String id = field.physicalId();
    return this == ID ? id.substring(id.indexOf(':') + 1) : id;
  }

  public RequestedColumn requestedColumn(Field field) {
    return this == ID
        ? new RequestedColumn.ById(field, ColumnMappingMode::fieldId)
        : new RequestedColumn.ByName(field);
  }

  public static int fieldId(Field field) {
    String id = field.physicalId();
    return Integer.parseInt(id, 0, id.indexOf(':'), 10);
  }

  private static String mappingProperty(JsonNode field, String property) {
    String key = "delta.columnMapping." + property;
    JsonNode value = field.path("metadata").get(key);
    if (value == null) {
      throw new ReadRefusedException(
          "it maps its columns, but the metadata of %s lacks %s. Repair the table's schema."
              .formatted(field.path("name"), key));
    }
    return value.asText();
  }
}
