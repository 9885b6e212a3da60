package io.lakesync.cli.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.core.mirror.settings.TaskType;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The JSON that defines one Pinot table, from files or from the cluster. */
record SchemaAndTableConfig(ObjectNode schema, ObjectNode config) {
  static final List<String> COLUMN_LISTS =
      List.of("dimensionFieldSpecs", "metricFieldSpecs", "dateTimeFieldSpecs", "complexFieldSpecs");

  /** A column's entry in the schema, and the name of the list that holds it. */
  record FieldSpec(String list, ObjectNode json) {}

  /** Whether a config's value is a {@code ${VAR}}, which only Pinot's machines can fill in. */
  static boolean isVariable(String value) {
    return value.startsWith("${") && value.endsWith("}");
  }

  SchemaAndTableConfig copy() {
    return new SchemaAndTableConfig(schema.deepCopy(), config.deepCopy());
  }

  /** Empty if the table is no mirror. */
  Optional<TaskType> taskType() {
    return Arrays.stream(TaskType.values())
        .filter(type -> config.at(entryPointer(type)).isObject())
        .findFirst();
  }

  /** The mirror's task entry, to be read or changed. */
  ObjectNode taskEntry() {
    return config.withObject(entryPointer(taskType().orElseThrow()));
  }

  Map<String, FieldSpec> columnsByName() {
    Map<String, FieldSpec> columns = new LinkedHashMap<>();
    for (String list : COLUMN_LISTS) {
      for (JsonNode field : schema.path(list)) {
        if (field instanceof ObjectNode json) {
          columns.put(json.path("name").asText(), new FieldSpec(list, json));
        }
      }
    }
    return columns;
  }

  private static String entryPointer(TaskType type) {
    return "/task/taskTypeConfigsMap/" + type.pinotName();
  }
}
