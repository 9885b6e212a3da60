package io.lakesync.cli.mirror;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.schema.InferredSchemaColumn;
import io.lakesync.core.mirror.schema.PinotColumnChooser;
import io.lakesync.core.mirror.settings.SettingKey;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.lake.api.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The Pinot schema and table config that {@code lakesync init} derives from a source table. */
public final class DerivedSchemaAndConfig {
  public static final String CONFIG_FILE_ENDING = ".table.json";

  private final PinotTableName name;
  private final DetectedSourceTable source;
  private final TaskType type;
  private final PinotColumnChooser columns;
  private final Optional<InferredSchemaColumn> timeColumn;

  public DerivedSchemaAndConfig(
      PinotTableName name, DetectedSourceTable source, Optional<String> timeColumn) {
    this.name = name;
    this.source = source;
    this.type = source.settings().type();
    List<Field> fields = source.snapshot().columns();
    this.columns =
        new PinotColumnChooser(fields, fields, source.settings().columnSources(), List.of());
    if (columns.chosen().isEmpty()) {
      throw new Refusal(
          ("The source has no column that can be mirrored. " + String.join(" ", columns.notices()))
              .strip());
    }
    this.timeColumn = timeColumn.map(this::findTimeColumn);
  }

  public String table() {
    return name.text();
  }

  /** A phrase that describes the table, for the end of a sentence. */
  public String summary() {
    return "table %s, a mirror of the %s table at %s"
        .formatted(table(), type.format(), source.settings().location());
  }

  /** Warnings about what was omitted or renamed, or what the cluster may refuse. */
  public List<String> notices() {
    List<String> notices = new ArrayList<>(columns.notices());
    List<String> secrets = source.entry().secretKeys(type);
    List<String> files = source.entry().keyFiles().stream().map(key -> key.in(type)).toList();
    if (!secrets.isEmpty() && files.stream().noneMatch(source.entry().stored(type)::containsKey)) {
      notices.add(
          ("Left out %s, because Pinot shows and logs table configs. Put the keys in files on every"
                  + " controller and minion (%s), or let those machines use their own identity.")
              .formatted(String.join(" and ", secrets), String.join(", ", files)));
    }
    source.entry().refusalByDefault(type).ifPresent(notices::add);
    return notices;
  }

  public JsonNode schema() {
    ObjectNode schema = JsonNodeFactory.instance.objectNode().put("schemaName", table());
    // Without it, the multi-stage engine finds no nulls.
    schema.put("enableColumnBasedNullHandling", true);
    for (InferredSchemaColumn column : columns.chosen()) {
      ObjectNode field = schema.withArrayProperty(section(column)).addObject();
      field.put("name", column.name()).put("dataType", column.type().name());
      switch (column.type()) {
        // Without null handling, Pinot's sums count a null as its default.
        case INT, LONG, FLOAT, DOUBLE, BIG_DECIMAL -> field.put("defaultNullValue", 0);
        case STRING, JSON -> field.put("maxLength", Integer.MAX_VALUE);
        case BOOLEAN, TIMESTAMP, BYTES -> {}
      }
      if (isTimeColumn(column)) {
        field.put("format", "1:MILLISECONDS:EPOCH").put("granularity", "1:MILLISECONDS");
      }
    }
    return schema;
  }

  public JsonNode tableConfig() {
    ObjectNode config = JsonNodeFactory.instance.objectNode();
    config.put("tableName", table()).put("tableType", "OFFLINE");
    ObjectNode segments = config.putObject("segmentsConfig");
    segments.put("schemaName", table()).put("replication", "1");
    timeColumn.ifPresent(column -> segments.put("timeColumnName", column.name()));
    config.putObject("tenants");
    ObjectNode indexing = config.putObject("tableIndexConfig");
    indexing.put("loadMode", "MMAP").put("nullHandlingEnabled", true);
    // Filters on a dictionary mistake NaN for other numbers.
    columns.chosen().stream()
        .filter(c -> c.type() == PinotType.FLOAT || c.type() == PinotType.DOUBLE)
        .forEach(c -> indexing.withArrayProperty("noDictionaryColumns").add(c.name()));
    config
        .putObject("ingestionConfig")
        .putObject("batchIngestionConfig")
        .put("segmentIngestionType", "REFRESH");
    ObjectNode entry =
        config.putObject("task").putObject("taskTypeConfigsMap").putObject(type.pinotName());
    source.entry().stored(type).forEach(entry::put);
    columns.chosen().stream()
        .filter(c -> c.renamed() && !source.settings().columnSources().containsKey(c.name()))
        .forEach(column -> entry.put(SettingKey.COLUMN_PREFIX + column.name(), column.source()));
    config.putObject("metadata");
    return config;
  }

  /** Writes the schema and the table config as new files, and returns their paths. */
  public List<Path> writeTo(Path folder) {
    return JsonFileWriter.write(
        folder,
        Map.of(table() + ".schema.json", schema(), table() + CONFIG_FILE_ENDING, tableConfig()));
  }

  private String section(InferredSchemaColumn column) {
    if (isTimeColumn(column)) {
      return "dateTimeFieldSpecs";
    }
    // Pinot 0.11 has no BIG_DECIMAL dimension.
    return column.type() == PinotType.BIG_DECIMAL ? "metricFieldSpecs" : "dimensionFieldSpecs";
  }

  private boolean isTimeColumn(InferredSchemaColumn column) {
    return timeColumn.equals(Optional.of(column));
  }

  private InferredSchemaColumn findTimeColumn(String asked) {
    List<InferredSchemaColumn> times =
        columns.chosen().stream().filter(c -> c.type() == PinotType.TIMESTAMP).toList();
    String wanted = asked.strip();
    return times.stream()
        .filter(c -> c.name().equalsIgnoreCase(wanted) || c.source().equalsIgnoreCase(wanted))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    "The source has no date or timestamp column \"%s\". %s"
                        .formatted(
                            wanted,
                            times.isEmpty()
                                ? "It has none at all, so leave --time-column out."
                                : "Give --time-column one of "
                                    + times.stream().map(InferredSchemaColumn::name).toList()
                                    + ".")));
  }
}
