package io.lakesync.core.mirror.schema;

import io.lakesync.core.JsonObject;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.settings.SettingKey;
import io.lakesync.core.mirror.settings.TaskType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Columns to add to a mirror's Pinot schema, and columns to widen. It edits the JSON of a schema
 * and a table config, so that everything else in them stays as the user wrote it.
 *
 * @param widened the new type of each
 */
public record SchemaUpdate(List<InferredSchemaColumn> added, Map<PinotColumn, PinotType> widened) {
  /** The parts of a table config that {@link #applyToConfig} may change. */
  public static final List<String> CONFIG_SECTIONS = List.of("tableIndexConfig", "task");

  private static final String DIMENSIONS = "dimensionFieldSpecs";
  private static final String METRICS = "metricFieldSpecs";

  public boolean changesNothing() {
    return added.isEmpty() && widened.isEmpty();
  }

  /** A sentence for each change, once it is made. */
  public List<String> sentences() {
    List<String> sentences = new ArrayList<>();
    added.forEach(
        column ->
            sentences.add(
                "Added %s as %s%s."
                    .formatted(
                        column.name(),
                        column.type(),
                        column.renamed() ? ", from \"" + column.source() + "\"" : "")));
    widened.forEach(
        (column, type) ->
            sentences.add(
                "Widened %s from %s to %s.".formatted(column.name(), column.type(), type)));
    return sentences;
  }

  public void applyToSchema(JsonObject schema) {
    Map<String, PinotType> types = new HashMap<>();
    widened.forEach((column, type) -> types.put(column.name(), type));
    for (String section : List.of(METRICS, DIMENSIONS, "dateTimeFieldSpecs")) {
      for (JsonObject field : schema.children(section)) {
        PinotType type = types.get(field.text("name"));
        if (type != null) {
          field.fields().put("dataType", type.name());
        }
        // Pinot 0.11 has no BIG_DECIMAL dimension.
        if (type == PinotType.BIG_DECIMAL && section.equals(DIMENSIONS)) {
          schema.list(DIMENSIONS).remove(field.fields());
          schema.list(METRICS).add(field.fields());
        }
      }
    }
    added.forEach(column -> schema.list(column.schemaSection()).add(column.fieldSpec()));
  }

  public void applyToConfig(JsonObject config, TaskType type) {
    JsonObject indexing = config.child("tableIndexConfig");
    JsonObject entry = config.child("task").child("taskTypeConfigsMap").child(type.pinotName());
    for (InferredSchemaColumn column : added) {
      if (column.needsRawStorage()
          && !indexing.list("noDictionaryColumns").contains(column.name())) {
        indexing.list("noDictionaryColumns").add(column.name());
      }
      if (column.renamed()) {
        entry.fields().put(SettingKey.COLUMN_PREFIX + column.name(), column.source());
      }
    }
  }
}
