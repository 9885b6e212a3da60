package io.lakesync.core.mirror.columns;

import io.lakesync.core.Hashes;
import io.lakesync.core.Refusal;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Everything besides its slices that decides a segment's rows. It is stored as JSON in task plans,
 * so the component names of this record and of those it holds are part of the stored format.
 *
 * @param feeds the source of each Pinot column that is read directly
 * @param selection the {@code lakesync.filter}
 * @param unnested the path to the elements of each list that becomes rows, outer lists first
 */
public record Recipe(
    String tableId,
    List<SourceFieldMapping> feeds,
    TimeColumnAndPruning time,
    ResolvedIngestionFunctions transforms,
    RecordedFilter selection,
    List<List<Field>> unnested) {
  public static final int MAX_COLUMNS = 10_000;
  public static final int MAX_NESTING = 100;

  /** Accepts a null for {@code unnested}, which plans stored by an earlier release have. */
  public Recipe {
    unnested = Objects.requireNonNullElse(unnested, List.of());
  }

  /** A recipe that unnests nothing. */
  public Recipe(
      String tableId,
      List<SourceFieldMapping> feeds,
      TimeColumnAndPruning time,
      ResolvedIngestionFunctions transforms,
      RecordedFilter selection) {
    this(tableId, feeds, time, transforms, selection, List.of());
  }

  /**
   * Finds the source of every Pinot column.
   *
   * @param sources the {@code lakesync.column.*} settings
   * @throws Refusal if a column has no source, or cannot hold its source's values
   */
  public static Recipe of(
      Snapshot snapshot,
      List<PinotColumn> columns,
      Map<String, String> sources,
      TimeColumnAndPruning time,
      DeclaredIngestionFunctions ingestion,
      RecordedFilter selection) {
    ColumnSourceResolver resolver =
        new ColumnSourceResolver(snapshot.columns(), FormerNames.NONE, columns, sources, ingestion);
    return of(snapshot, resolver, time, selection);
  }

  /** The same, with a resolver for the snapshot's columns. */
  public static Recipe of(
      Snapshot snapshot,
      ColumnSourceResolver resolver,
      TimeColumnAndPruning time,
      RecordedFilter selection) {
    return new Recipe(
        snapshot.tableId(),
        resolver.feeds(),
        time,
        resolver.transforms(),
        selection,
        resolver.unnested());
  }

  /** Every Pinot column, in the order of their names. */
  public List<PinotColumn> columns() {
    return Stream.concat(
            feeds.stream().map(SourceFieldMapping::column), transforms.columns().stream())
        .distinct()
        .sorted(Comparator.comparing(PinotColumn::name))
        .toList();
  }

  /** The paths that the Pinot columns and the ingestion functions read. */
  public List<List<Field>> paths() {
    return Stream.concat(
            feeds.stream().map(SourceFieldMapping::path),
            transforms.inputs().stream().map(ResolvedIngestionFunctions.Input::path))
        .toList();
  }

  /** The top-level source columns that are read or unnested. */
  public List<Field> sources() {
    return Stream.concat(paths().stream(), unnested.stream())
        .map(path -> path.get(0))
        .distinct()
        .toList();
  }

  /**
   * Equal for two recipes that produce the same rows, so renaming a source column does not change
   * it.
   */
  public String hash() {
    List<String> facts = new ArrayList<>(List.of(tableId));
    feeds.forEach(feed -> describe(feed.column(), feed.path(), facts));
    if (!time.equals(TimeColumnAndPruning.NONE)) {
      facts.add(time.name() + "/" + time.pruned());
    }
    if (!transforms.equals(ResolvedIngestionFunctions.NONE)) {
      Collections.addAll(facts, "transforms", transforms.filter());
      transforms.steps().forEach(step -> Collections.addAll(facts, step.name(), step.function()));
      transforms.columns().forEach(column -> describe(column, List.of(), facts));
      transforms.inputs().forEach(input -> facts.add(input.name()));
      transforms.inputs().forEach(input -> describe(input.path(), facts));
      transforms.inputs().stream()
          .filter(input -> input.asJson() != ComplexTypeOptions.ListsAsJson.NONE)
          .forEach(input -> Collections.addAll(facts, "as JSON " + input.asJson(), input.name()));
    }
    unnested.stream().map(Recipe::id).sorted().forEach(id -> facts.add("unnest " + id));
    if (!selection.equals(RecordedFilter.ALL)) {
      Collections.addAll(facts, "filter", selection.sql());
      selection.paths().forEach(path -> describe(path, facts));
    }
    return Hashes.of(facts);
  }

  private static void describe(PinotColumn column, List<Field> path, List<String> facts) {
    Collections.addAll(
        facts,
        column.name(),
        column.type() + (column.multiValue() ? "[]" : ""),
        Integer.toString(column.maxLength()),
        column.timeFormat(),
        column.nullValue());
    if (!path.isEmpty()) {
      describe(path, facts);
    }
    if (column.notNull() || column.overflow() != PinotColumn.Overflow.TRIM_LENGTH) {
      facts.add(column.overflow() + "/" + column.notNull());
    }
  }

  private static void describe(List<Field> path, List<String> facts) {
    facts.add(id(path));
    describe(path.get(path.size() - 1), facts);
  }

  private static String id(List<Field> path) {
    return Hashes.of(path.stream().map(Field::physicalId).toList());
  }

  /** A nested field's name is hashed, because it appears in the JSON that Pinot stores. */
  private static void describe(Field field, List<String> facts) {
    Type type = field.type();
    if (!field.readRule().isEmpty()) {
      facts.add("read rule " + field.readRule());
    }
    facts.add(type.kind() + "/" + type.scale() + "/" + type.children().size());
    if (type.kind() == Type.Kind.YEAR_MONTH_INTERVAL
        || type.kind() == Type.Kind.DAY_TIME_INTERVAL) {
      // An interval's fields, such as DAY TO HOUR, decide its text.
      facts.add(type.label());
    }
    for (Field child : type.children()) {
      Collections.addAll(facts, child.name(), child.physicalId());
      describe(child, facts);
    }
  }

  /** Refuses a source with too many columns, or with one that nests too deep. */
  public static void requireWithinLimits(List<Field> columns) {
    if (columns.size() > MAX_COLUMNS) {
      throw new Refusal(
          "The source has %s columns, and the limit is %s. Mirror a narrower table."
              .formatted(columns.size(), MAX_COLUMNS));
    }
    for (Field column : columns) {
      if (nestsDeeperThan(column.type(), MAX_NESTING)) {
        throw new Refusal(
            "The source's \"%s\" nests deeper than the limit of %s levels. Flatten it."
                .formatted(column.name(), MAX_NESTING));
      }
    }
  }

  private static boolean nestsDeeperThan(Type type, int levels) {
    for (Field child : type.children()) {
      if (levels == 0 || nestsDeeperThan(child.type(), levels - 1)) {
        return true;
      }
    }
    return false;
  }
}
