package io.lakesync.cli.mirror;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.cli.columns.ColumnFlags;
import io.lakesync.cli.columns.FlagColumnNameMatcher;
import io.lakesync.cli.columns.SelectedColumns;
import io.lakesync.cli.pinot.ControllerClient;
import io.lakesync.cli.tuning.ExplainedChoice;
import io.lakesync.cli.tuning.ProposalKind;
import io.lakesync.cli.tuning.ReplicaPlacementChooser;
import io.lakesync.cli.tuning.TableTuning;
import io.lakesync.cli.tuning.TuningFlags;
import io.lakesync.cli.tuning.TuningProposer;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.schema.InferredSchemaColumn;
import io.lakesync.core.mirror.settings.ColumnNameListCodec;
import io.lakesync.core.mirror.settings.SettingKey;
import io.lakesync.core.mirror.settings.TaskType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The Pinot schema and table config that {@code lakesync init} derives from a source table. */
public final class DerivedSchemaAndConfig {
  public static final String CONFIG_FILE_ENDING = ".table.json";
  public static final String SCHEMA_FILE_ENDING = ".schema.json";

  private static final ObjectMapper JSON = new ObjectMapper();

  private final PinotTableName name;
  private final DetectedSourceTable source;
  private final TaskType type;
  private final SelectedColumns columns;
  private final TableTuning tuning;
  private final List<ExplainedChoice> choices = new ArrayList<>();
  private final ObjectNode schema = JSON.createObjectNode();
  private final ObjectNode config = JSON.createObjectNode();

  /** Derives a mirror of every column, with no tuning, and without reading any rows. */
  public DerivedSchemaAndConfig(
      PinotTableName name, DetectedSourceTable source, Optional<String> timeColumn) {
    this(
        name,
        source,
        new InitFlags(ColumnFlags.NONE, TuningFlags.untuned(timeColumn), false, false),
        Optional.empty());
  }

  /** Derives a tuned mirror, for this cluster if one is known. */
  public DerivedSchemaAndConfig(
      PinotTableName name,
      DetectedSourceTable source,
      InitFlags flags,
      Optional<ControllerClient> cluster) {
    this.name = name;
    this.source = source;
    this.type = source.settings().type();
    FlagColumnNameMatcher matcher = new FlagColumnNameMatcher();
    this.columns = source.selectColumns(flags.columns(), matcher);
    this.tuning = new TableTuning(columns, flags.tuning());
    if (!flags.manyTables() || !tuning.hasWholePrimaryKey()) {
      FlagColumnNameMatcher.refuseUnmatchedByAll(List.of(matcher));
    }
    if (columns.columns().isEmpty()) {
      String which = columns.excluded().isEmpty() ? "can be mirrored" : "the flags leave to mirror";
      throw new Refusal(
          "The source has no column that %s. %s"
              .formatted(which, String.join(" ", columns.notices()))
              .strip());
    }
    choices.addAll(
        new TuningProposer(columns.columns(), flags.tuning(), tuning)
            .propose(source::open, source.snapshot()));
    writeSchema();
    writeConfig();
    writeTaskEntry(flags);
    choices.addAll(
        new ReplicaPlacementChooser(flags.tuning(), tuning, cluster).writeTo(config, schema));
  }

  public String table() {
    return name.text();
  }

  /** A phrase that describes the table, for the end of a sentence. */
  public String summary() {
    return "table %s, a mirror of the %s table at %s"
        .formatted(table(), type.format(), source.settings().location());
  }

  /** What was proposed and why, a line for each, and how to use the partitioning. */
  public List<String> tuningLines() {
    List<String> lines = new ArrayList<>();
    for (ExplainedChoice choice : choices) {
      lines.add(
          "  %-14s  %s, because %s.".formatted(choice.topic(), choice.choice(), choice.reason()));
    }
    tuning
        .partitionHint()
        .ifPresent(hint -> lines.add("  Join hint       " + table() + " " + hint));
    return lines;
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
    return schema;
  }

  public JsonNode tableConfig() {
    return config;
  }

  /** Writes the schema and the table config as new files, and returns their paths. */
  public List<Path> writeTo(Path folder) {
    return JsonFileWriter.write(
        folder, Map.of(table() + SCHEMA_FILE_ENDING, schema, table() + CONFIG_FILE_ENDING, config));
  }

  private void writeSchema() {
    schema.put("schemaName", table());
    // Without it, the multi-stage engine finds no nulls.
    schema.put("enableColumnBasedNullHandling", true);
    for (InferredSchemaColumn column : columns.columns()) {
      ObjectNode field = JSON.valueToTree(column.fieldSpec());
      if (tuning.timeColumn().equals(Optional.of(column))) {
        field.put("format", tuning.timeFormat()).put("granularity", "1:MILLISECONDS");
        schema.withArrayProperty("dateTimeFieldSpecs").add(field);
      } else {
        schema.withArrayProperty(column.schemaSection()).add(field);
      }
    }
    tuning.writeToSchema(schema);
  }

  private void writeConfig() {
    config.put("tableName", table()).put("tableType", "OFFLINE");
    config.putObject("segmentsConfig").put("schemaName", table()).put("replication", "1");
    config.putObject("tenants");
    config.putObject("tableIndexConfig").put("loadMode", "MMAP").put("nullHandlingEnabled", true);
    ObjectNode ingestion = config.putObject("ingestionConfig");
    ingestion.putObject("batchIngestionConfig").put("segmentIngestionType", "REFRESH");
    if (!columns.complexTypeConfig().isEmpty()) {
      ingestion.set("complexTypeConfig", JSON.valueToTree(columns.complexTypeConfig()));
    }
    tuning.writeToTableConfig(config);
    config.putObject("metadata");
  }

  private void writeTaskEntry(InitFlags flags) {
    ObjectNode entry = config.withObject("/task/taskTypeConfigsMap").putObject(type.pinotName());
    source.entry().stored(type).forEach(entry::put);
    columns
        .sourceByRenamedColumn()
        .forEach((column, path) -> entry.put(SettingKey.COLUMN_PREFIX + column, path));
    if (!columns.excluded().isEmpty()) {
      entry.put(
          SettingKey.EXCLUDE_COLUMNS.in(type), ColumnNameListCodec.format(columns.excluded()));
    }
    if (flags.followSchema()) {
      entry.put(SettingKey.FOLLOW_SCHEMA.in(type), "true");
    }
    String maxTasks = SettingKey.MAX_TASKS.in(type);
    if (!entry.has(maxTasks) && !flags.tuning().without().contains(ProposalKind.TASKS)) {
      entry.put(maxTasks, "-1");
      choices.add(
          new ExplainedChoice("Tasks", "no limit", "a large load can then use every minion"));
    }
  }
}
