package io.lakesync.cli.tuning;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.cli.columns.SelectedColumns;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.schema.InferredSchemaColumn;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A new mirror's sort, partitioning, indexes, time column and keys. It starts as the flags say,
 * checked against the columns. {@link TuningProposer} then fills in what they leave open.
 */
public final class TableTuning {
  /** The multi-stage engine's hints assume this function, and it takes strings and numbers. */
  private static final String PARTITION_FUNCTION = "Murmur";

  /** For other types, a query's literal may hash differently from the stored value. */
  private static final Set<PinotType> PARTITION_KEYS =
      EnumSet.of(PinotType.INT, PinotType.LONG, PinotType.STRING);

  private static final Set<PinotType> NO_PRIMARY_KEYS =
      EnumSet.of(PinotType.BYTES, PinotType.BIG_DECIMAL, PinotType.JSON);

  private final TuningFlags flags;
  private final Map<InferredSchemaColumn, Set<IndexKind>> indexes = new LinkedHashMap<>();
  private final List<InferredSchemaColumn> primaryKey = new ArrayList<>();
  private final Optional<InferredSchemaColumn> partitionKey;
  private Optional<InferredSchemaColumn> sortedColumn;
  private Optional<InferredSchemaColumn> timeColumn;
  private boolean prunesByTime;

  public TableTuning(SelectedColumns columns, TuningFlags flags) {
    this.flags = flags;
    sortedColumn = flags.sortBy().flatMap(name -> columns.find("--sort-by", name));
    partitionKey = flags.partitionBy().flatMap(by -> columns.find("--partition-by", by.column()));
    timeColumn = flags.timeColumn().map(name -> findTimeColumn(columns, name));
    prunesByTime = flags.timePruner();
    flags.primaryKey().forEach(n -> columns.find("--primary-key", n).ifPresent(primaryKey::add));
    columns.columns().stream()
        .filter(InferredSchemaColumn::needsRawStorage)
        .forEach(column -> add(column, IndexKind.RAW));
    for (TuningFlags.Index index : flags.indexes()) {
      columns.find("--index", index.column()).ifPresent(column -> add(column, index.kind()));
    }
    validate();
  }

  /** Whether the table has every column of {@code --primary-key}. */
  public boolean hasWholePrimaryKey() {
    return primaryKey.size() == flags.primaryKey().size();
  }

  public Optional<InferredSchemaColumn> timeColumn() {
    return timeColumn;
  }

  /** With EPOCH, Pinot 0.11's time pruner fails a query that writes a time as text. */
  public String timeFormat() {
    return prunesByTime ? "1:MILLISECONDS:TIMESTAMP" : "1:MILLISECONDS:EPOCH";
  }

  /** The hint with which the multi-stage engine joins this table without shuffling its rows. */
  public Optional<String> partitionHint() {
    return partitionKey.map(
        key ->
            "/*+ tableOptions(partition_key='%s', partition_function='%s', partition_size='%s') */"
                .formatted(key.name(), PARTITION_FUNCTION, partitions()));
  }

  public void writeToSchema(ObjectNode schema) {
    primaryKey.stream()
        .distinct()
        .forEach(key -> schema.withArrayProperty("primaryKeyColumns").add(key.name()));
  }

  public void writeToTableConfig(ObjectNode config) {
    ObjectNode indexing = config.withObjectProperty("tableIndexConfig");
    sortedColumn.ifPresent(column -> indexing.putArray("sortedColumn").add(column.name()));
    indexes.forEach((column, kinds) -> writeIndexes(column, kinds, config));
    if (partitionKey.isPresent()) {
      indexing
          .withObject("/segmentPartitionConfig/columnPartitionMap")
          .putObject(partitionKey.get().name())
          .put("functionName", PARTITION_FUNCTION)
          .put("numPartitions", partitions());
      config.withArray("/routing/segmentPrunerTypes").add("partition");
    }
    if (timeColumn.isPresent()) {
      config.withObjectProperty("segmentsConfig").put("timeColumnName", timeColumn.get().name());
      if (prunesByTime) {
        config.withArray("/routing/segmentPrunerTypes").add("time");
      }
    }
    if (flags.dimension()) {
      config.put("isDimTable", true);
      config
          .withObject("/ingestionConfig/batchIngestionConfig")
          .put("segmentIngestionFrequency", "DAILY");
    }
  }

  Optional<InferredSchemaColumn> sortedColumn() {
    return sortedColumn;
  }

  Optional<InferredSchemaColumn> partitionKey() {
    return partitionKey;
  }

  int partitions() {
    return flags.partitionBy().orElseThrow().count();
  }

  void sortBy(InferredSchemaColumn column) {
    sortedColumn = Optional.of(column);
  }

  void pruneByTime(InferredSchemaColumn column) {
    prunesByTime = true;
    timeColumn = Optional.of(column);
  }

  void add(InferredSchemaColumn column, IndexKind kind) {
    indexes.computeIfAbsent(column, none -> EnumSet.noneOf(IndexKind.class)).add(kind);
  }

  boolean has(InferredSchemaColumn column, IndexKind kind) {
    return indexes.getOrDefault(column, Set.of()).contains(kind);
  }

  /** Whether the column is a key, or has an index that needs its dictionary. */
  boolean usesDictionaryOf(InferredSchemaColumn column) {
    return sortedColumn.equals(Optional.of(column))
        || partitionKey.equals(Optional.of(column))
        || primaryKey.contains(column)
        || indexes.getOrDefault(column, Set.of()).stream()
            .anyMatch(kind -> kind.needsDictionaryOn(column));
  }

  private void validate() {
    sortedColumn.ifPresent(
        column ->
            require(
                !column.multiValue() && column.type() != PinotType.JSON,
                "--sort-by",
                "a single value other than JSON",
                column));
    partitionKey.ifPresent(
        key ->
            require(
                !key.multiValue() && PARTITION_KEYS.contains(key.type()),
                "--partition-by",
                "an INT, LONG or STRING",
                key));
    for (InferredSchemaColumn key : primaryKey) {
      require(
          !key.multiValue() && !NO_PRIMARY_KEYS.contains(key.type()),
          "--primary-key",
          "a single value other than BYTES, BIG_DECIMAL or JSON",
          key);
    }
    indexes.forEach((column, kinds) -> kinds.forEach(kind -> validateIndex(column, kind)));
  }

  private void validateIndex(InferredSchemaColumn column, IndexKind kind) {
    kind.requirementUnmetBy(column)
        .ifPresent(wanted -> require(false, "--index COLUMN:" + kind, wanted, column));
    if (kind.needsDictionaryOn(column) && has(column, IndexKind.RAW)) {
      throw new Refusal(
          "The %s index on \"%s\" needs the dictionary that raw removes. Give only one of them."
              .formatted(kind, column.name()));
    }
  }

  private static void writeIndexes(
      InferredSchemaColumn column, Set<IndexKind> kinds, ObjectNode config) {
    ObjectNode indexing = config.withObjectProperty("tableIndexConfig");
    kinds.forEach(
        kind ->
            kind.listKey().ifPresent(key -> indexing.withArrayProperty(key).add(column.name())));
    List<IndexKind> inField = kinds.stream().filter(kind -> kind.listKey().isEmpty()).toList();
    if (!inField.isEmpty()) {
      ObjectNode field = config.withArrayProperty("fieldConfigList").addObject();
      field.put("name", column.name());
      field.put("encodingType", kinds.contains(IndexKind.RAW) ? "RAW" : "DICTIONARY");
      inField.forEach(kind -> field.withArrayProperty("indexTypes").add(kind.name()));
    }
  }

  private static void require(
      boolean fits, String flag, String wanted, InferredSchemaColumn column) {
    if (!fits) {
      throw new Refusal(
          "%s takes %s, but \"%s\" is %s%s."
              .formatted(
                  flag,
                  wanted,
                  column.name(),
                  column.multiValue() ? "multi-value " : "",
                  column.type()));
    }
  }

  private static InferredSchemaColumn findTimeColumn(SelectedColumns columns, String typed) {
    List<InferredSchemaColumn> times =
        columns.columns().stream()
            .filter(column -> column.type() == PinotType.TIMESTAMP && !column.multiValue())
            .toList();
    String remedy =
        times.isEmpty()
            ? "It has none at all, so leave --time-column out."
            : "Give --time-column one of %s."
                .formatted(times.stream().map(InferredSchemaColumn::name).toList());
    return columns
        .find("--time-column", typed.strip())
        .filter(times::contains)
        .orElseThrow(
            () ->
                new Refusal(
                    "The source has no date or timestamp column \"%s\". %s"
                        .formatted(typed.strip(), remedy)));
  }
}
