package io.lakesync.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A Pinot schema and table config with one task entry, to be edited in place and then created. */
public record TableDefinition(ObjectNode schema, ObjectNode config) {
  private static final AtomicInteger TABLES = new AtomicInteger();
  private static final List<String> SECTIONS =
      List.of("dimensionFieldSpecs", "metricFieldSpecs", "dateTimeFieldSpecs");

  /**
   * A table with a new name and no schedule, whose columns have the types that {@code init} gives.
   *
   * @param format {@code delta}, {@code hudi} or {@code iceberg}
   */
  public static TableDefinition of(String format, String uri, List<SparkColumn> columns) {
    ObjectNode config =
        (ObjectNode)
            Json.parse(
                """
                {"tableType": "OFFLINE", "tenants": {}, "metadata": {},
                 "segmentsConfig": {"replication": "1", "segmentPushType": "REFRESH"},
                 "tableIndexConfig": {}}
                """);
    String type = format.substring(0, 1).toUpperCase(Locale.ROOT) + format.substring(1);
    config.withObject("/task/taskTypeConfigsMap/" + type + "TableIngestionTask");
    TableDefinition definition =
        new TableDefinition(Json.object(), config).named(format + TABLES.incrementAndGet());
    columns.forEach(column -> definition.column(column.name(), declared(column)));
    return definition.source("uri", uri);
  }

  /** Reads a schema and a table config, from {@code name.schema.json} and its sibling. */
  public static TableDefinition read(Path folder, String name) {
    Function<String, ObjectNode> read =
        suffix ->
            (ObjectNode)
                Json.parse(Unchecked.get(() -> Files.readString(folder.resolve(name + suffix))));
    return new TableDefinition(read.apply(".schema.json"), read.apply(".table.json"));
  }

  public String name() {
    return schema.get("schemaName").asText();
  }

  public TableDefinition named(String name) {
    schema.put("schemaName", name);
    config.put("tableName", name);
    config.withObject("/segmentsConfig").put("schemaName", name);
    return this;
  }

  public String taskType() {
    return config.at("/task/taskTypeConfigsMap").fieldNames().next();
  }

  public ObjectNode entry() {
    return config.withObject("/task/taskTypeConfigsMap/" + taskType());
  }

  /** Sets a key of the task entry. */
  public TableDefinition set(String key, String value) {
    entry().put(key, value);
    return this;
  }

  /** Sets {@code <format>.ingestion.table.<key>}. */
  public TableDefinition source(String key, String value) {
    String format = taskType().replace("TableIngestionTask", "").toLowerCase(Locale.ROOT);
    return set(format + ".ingestion.table." + key, value);
  }

  /** Reads through a front, with the keys written out. */
  public TableDefinition s3(S3Front front, S3Server.Account account) {
    return s3(front)
        .source("s3.accessKey", account.accessKey())
        .source("s3.secretKey", account.secretKey());
  }

  /** Reads through a front. */
  public TableDefinition s3(S3Front front) {
    return source("s3.endpoint", front.endpoint()).source("s3.region", S3Server.REGION);
  }

  /** Merges JSON into the object at a pointer in the table config, such as {@code /quota}. */
  public TableDefinition configure(String pointer, String json) {
    config.withObject(pointer).setAll((ObjectNode) Json.parse(json));
    return this;
  }

  /** Declares a column, anew if need be. Numbers are metrics, so that a null adds 0 to a sum. */
  public TableDefinition column(String name, String type) {
    boolean number = Set.of("INT", "LONG", "FLOAT", "DOUBLE", "BIG_DECIMAL").contains(type);
    declare(number ? "metricFieldSpecs" : "dimensionFieldSpecs", name, type);
    return this;
  }

  public TableDefinition multiValue(String name, String type) {
    declare("dimensionFieldSpecs", name, type).put("singleValueField", false);
    return this;
  }

  public TableDefinition dateTime(String name, String type, String format) {
    declare("dateTimeFieldSpecs", name, type)
        .put("format", format)
        .put("granularity", "1:MILLISECONDS");
    return this;
  }

  public TableDefinition without(String name) {
    SECTIONS.forEach(
        section ->
            schema.withArrayProperty(section).removeIf(c -> c.get("name").asText().equals(name)));
    return this;
  }

  /** A column's JSON in the schema. */
  public ObjectNode field(String name) {
    return (ObjectNode)
        SECTIONS.stream()
            .map(schema::path)
            .flatMap(JsonNode::valueStream)
            .filter(column -> column.get("name").asText().equals(name))
            .findFirst()
            .orElseThrow();
  }

  private ObjectNode declare(String section, String name, String type) {
    without(name);
    return schema.withArrayProperty(section).addObject().put("name", name).put("dataType", type);
  }

  private static String declared(SparkColumn column) {
    return switch (column.kind()) {
      case "byte", "short", "integer" -> "INT";
      case "decimal" -> "BIG_DECIMAL";
      case "date", "timestamp", "timestamp_ntz" -> "TIMESTAMP";
      case "binary" -> "BYTES";
      case "struct", "array", "map" -> "JSON";
      default -> column.kind().toUpperCase(Locale.ROOT);
    };
  }
}
