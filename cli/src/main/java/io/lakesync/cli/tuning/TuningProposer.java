package io.lakesync.cli.tuning;

import io.lakesync.core.AbbreviatedNameList;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.schema.InferredSchemaColumn;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Proposes a sort, raw storage, JSON indexes and a time pruner where the flags leave them open, and
 * says why.
 */
public final class TuningProposer {
  private static final int MAX_COLUMNS_SAMPLED = 100;
  private static final Set<PinotType> SAMPLED_TYPES =
      EnumSet.of(PinotType.INT, PinotType.LONG, PinotType.TIMESTAMP, PinotType.STRING);
  private static final Pattern KEY_NAME = Pattern.compile(".+((?i:[_-]id|key|_sk)|\\p{Ll}I[dD])");

  private final List<InferredSchemaColumn> columns;
  private final TuningFlags flags;
  private final TableTuning tuning;
  private final List<ExplainedChoice> explained = new ArrayList<>();
  private Map<String, SampledColumn> samples = Map.of();

  public TuningProposer(List<InferredSchemaColumn> columns, TuningFlags flags, TableTuning tuning) {
    this.columns = columns;
    this.flags = flags;
    this.tuning = tuning;
  }

  /** Adds the proposals to the tuning, and returns their explanations. */
  public List<ExplainedChoice> propose(Supplier<LakeTable> source, Snapshot snapshot) {
    // Look-ups read a dimension table from memory, whatever its segments are like.
    if (flags.dimension()) {
      return List.of();
    }
    boolean sorts = flags.proposes(ProposalKind.SORT) && tuning.sortedColumn().isEmpty();
    boolean prunes =
        flags.timePruner()
            ? tuning.timeColumn().isEmpty()
            : flags.proposes(ProposalKind.TIME_PRUNER);
    if (sorts || prunes || flags.proposes(ProposalKind.RAW)) {
      sample(source, snapshot);
    }
    if (sorts) {
      proposeSort();
    }
    if (flags.proposes(ProposalKind.RAW)) {
      proposeRawStorage();
    }
    if (flags.proposes(ProposalKind.JSON_INDEX)) {
      proposeJsonIndexes();
    }
    if (prunes) {
      proposeTimePruner();
    }
    return explained;
  }

  private void sample(Supplier<LakeTable> source, Snapshot snapshot) {
    List<String> wanted =
        columns.stream()
            .filter(column -> !column.multiValue() && SAMPLED_TYPES.contains(column.type()))
            .map(InferredSchemaColumn::source)
            .limit(MAX_COLUMNS_SAMPLED)
            .toList();
    List<Field> fields =
        snapshot.columns().stream()
            .filter(field -> wanted.contains(field.name()) && !field.type().nested())
            .toList();
    try {
      if (!fields.isEmpty()) {
        samples = SourceSampler.sample(source, snapshot, fields, SourceSampler.TIME_LIMIT);
      }
    } catch (Refusal failure) {
      explain(
          "Sample", "none, so some proposals are missing", String.valueOf(failure.getMessage()));
    }
  }

  /** Guesses the column that most queries filter on. The first rule that finds one decides. */
  private void proposeSort() {
    Optional<InferredSchemaColumn> key =
        tuning.partitionKey().filter(column -> !tuning.has(column, IndexKind.RAW));
    sortBy(key, "queries that use the partitioning filter on it");
    sortBy(
        sortable((column, sample) -> sample.ordersTheFiles() && !isRowId(column, sample)),
        "the source's files are laid out by it");
    sortBy(
        sortable((column, sample) -> isKey(column) && !sample.isNearlyUnique()),
        "it looks like a key that many rows share");
    sortBy(
        sortable((column, sample) -> column.type() == PinotType.TIMESTAMP),
        "most dashboards filter on a time");
    sortBy(sortable((column, sample) -> sample.ordersTheFiles()), "the source is in its order");
  }

  private void sortBy(Optional<InferredSchemaColumn> column, String reason) {
    if (column.isPresent() && tuning.sortedColumn().isEmpty()) {
      tuning.sortBy(column.get());
      explain("Sort", column.get().name(), reason);
    }
  }

  /** A null is stored as a default value, and so would be sorted in among the others. */
  private Optional<InferredSchemaColumn> sortable(
      BiPredicate<InferredSchemaColumn, SampledColumn> rule) {
    return sampled(
            (column, sample) ->
                sample.varies()
                    && !sample.hasNulls()
                    && !sample.isConstantInEachFile()
                    && !tuning.has(column, IndexKind.RAW)
                    && rule.test(column, sample))
        .findFirst();
  }

  private void proposeRawStorage() {
    add(
        IndexKind.RAW,
        sampled((column, sample) -> column.type() == PinotType.STRING && sample.isNearlyUnique())
            .filter(column -> !tuning.usesDictionaryOf(column)),
        "Raw storage",
        "nearly all sampled values differ, so a dictionary would only add to the size");
    add(
        IndexKind.RAW,
        json().filter(column -> !tuning.usesDictionaryOf(column)),
        "Raw storage",
        "JSON seldom repeats, and compresses well");
  }

  private void proposeJsonIndexes() {
    add(
        IndexKind.JSON,
        json().filter(column -> !mayOutgrowJsonIndex(column.sourceType())),
        "JSON index",
        "JSON_MATCH can then filter on any field without a scan");
    List<String> skipped =
        json()
            .filter(column -> !tuning.has(column, IndexKind.JSON))
            .map(InferredSchemaColumn::name)
            .toList();
    if (!skipped.isEmpty()) {
      explain(
          "JSON index",
          "not on " + AbbreviatedNameList.of(skipped),
          "such lists can outgrow the index. If yours are short, add --index COLUMN:json");
    }
  }

  /** A stray time stops a mirror with the pruner, so unasked it is set only where it would gain. */
  private void proposeTimePruner() {
    Optional<InferredSchemaColumn> time =
        sampled((column, sample) -> column.type() == PinotType.TIMESTAMP)
            .filter(column -> tuning.timeColumn().map(column::equals).orElse(true))
            .filter(column -> sampleOf(column).suitsTimePruner())
            .min(Comparator.comparing(column -> !sampleOf(column).ordersTheFiles()));
    if (flags.timePruner()) {
      time.ifPresent(tuning::pruneByTime);
      explain(
          "Time pruner",
          time.map(InferredSchemaColumn::name).orElse("none"),
          time.isPresent()
              ? "its sampled times have no nulls, and lie within 1971 to 2070"
              : "no sampled time column is free of nulls and within 1971 to 2070");
    } else if (time.isPresent() && sampleOf(time.get()).ordersTheFiles()) {
      tuning.pruneByTime(time.get());
      explain(
          "Time pruner",
          time.get().name(),
          "the files are laid out by it, so brokers can skip segments. If it may ever lie outside"
              + " 1971 to 2070, which would stop the sync, add --without time-pruner");
    }
  }

  private void add(
      IndexKind kind, Stream<InferredSchemaColumn> proposed, String topic, String reason) {
    List<InferredSchemaColumn> added = proposed.filter(c -> !tuning.has(c, kind)).toList();
    added.forEach(column -> tuning.add(column, kind));
    if (!added.isEmpty()) {
      List<String> names = added.stream().map(InferredSchemaColumn::name).toList();
      explain(topic, AbbreviatedNameList.of(names), reason);
    }
  }

  private void explain(String topic, String choice, String reason) {
    explained.add(new ExplainedChoice(topic, choice, reason));
  }

  private Stream<InferredSchemaColumn> json() {
    return columns.stream().filter(column -> column.type() == PinotType.JSON);
  }

  private Stream<InferredSchemaColumn> sampled(
      BiPredicate<InferredSchemaColumn, SampledColumn> condition) {
    return columns.stream()
        .filter(column -> samples.containsKey(column.source()))
        .filter(column -> condition.test(column, sampleOf(column)));
  }

  private SampledColumn sampleOf(InferredSchemaColumn column) {
    return samples.getOrDefault(column.source(), new SampledColumn());
  }

  /** A counter orders the files by itself, which says nothing about queries. */
  private static boolean isRowId(InferredSchemaColumn column, SampledColumn sample) {
    return column.type() != PinotType.TIMESTAMP && sample.isNearlyUnique();
  }

  private static boolean isKey(InferredSchemaColumn column) {
    return KEY_NAME.matcher(column.name()).matches();
  }

  /**
   * Whether a JSON index could be far larger than the values. Pinot indexes each combination of the
   * elements of lists that lie side by side, gives up at 100,000, and repeats a map for each
   * element of a list beside it. Lists of numbers are often vectors, with a record for each number.
   * A map with nested keys is written as a list.
   */
  private static boolean mayOutgrowJsonIndex(Type type) {
    boolean itself =
        switch (type.kind()) {
          case VARIANT -> true;
          case LIST -> !type.child(0).nested() && type.child(0).kind() != Type.Kind.STRING;
          case MAP -> type.child(0).nested() || holds(type, Type.Kind.LIST);
          default ->
              holds(type, Type.Kind.LIST)
                  && type.children().stream()
                          .map(Field::type)
                          .filter(part -> holds(part, Type.Kind.LIST) || holds(part, Type.Kind.MAP))
                          .count()
                      > 1;
        };
    return itself || type.children().stream().anyMatch(child -> mayOutgrowJsonIndex(child.type()));
  }

  private static boolean holds(Type type, Type.Kind kind) {
    return type.kind() == kind
        || type.children().stream().anyMatch(child -> holds(child.type(), kind));
  }
}
