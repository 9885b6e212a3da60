package io.lakesync.core.mirror.columns;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.ComplexTypeOptions.ListsAsJson;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions.Formula;
import io.lakesync.core.mirror.paths.ResolvedFieldPaths;
import io.lakesync.core.mirror.settings.SettingKey;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finds the source of every Pinot column, and of every name that an ingestion function reads. */
public final class ColumnSourceResolver {

  private final List<Field> fields;
  private final List<PinotColumn> columns;
  private final DeclaredIngestionFunctions ingestion;
  private final SourceFieldFinder available;
  private final Optional<FlattenedFieldFinder> flattened;
  private final Set<String> sourceNames;
  private final Map<String, String> sourceByColumn;
  private final Map<String, ResolvedIngestionFunctions.Input> inputs = new TreeMap<>();
  private final Map<String, ResolvedIngestionFunctions.Step> steps = new LinkedHashMap<>();
  private final Set<String> visited = new HashSet<>();

  /**
   * Prepares to look among these source columns.
   *
   * @param sources the {@code lakesync.column.*} settings
   */
  public ColumnSourceResolver(
      List<Field> fields,
      FormerNames formerNames,
      List<PinotColumn> columns,
      Map<String, String> sources,
      DeclaredIngestionFunctions ingestion) {
    Recipe.requireWithinLimits(fields);
    this.fields = fields;
    this.columns = columns.stream().sorted(Comparator.comparing(PinotColumn::name)).toList();
    this.ingestion = ingestion;
    this.available = new SourceFieldFinder(fields, formerNames);
    this.flattened =
        ingestion
            .complexTypes()
            .map(options -> new FlattenedFieldFinder(fields, options, formerNames));
    this.sourceNames = fields.stream().map(Field::name).collect(Collectors.toSet());
    this.sourceByColumn = sourceByColumn(columns, sources);
  }

  /**
   * The number columns that no longer hold their source's type, each with a wider type that does.
   */
  public Map<PinotColumn, PinotType> widerTypesNeeded() {
    Map<PinotColumn, PinotType> wider = new LinkedHashMap<>();
    for (PinotColumn column : columns) {
      List<Field> path = hasSource(column.name()) ? find(column.name()) : List.of();
      if (!path.isEmpty()) {
        Type source = ResolvedFieldPaths.leafType(VariantCastChooser.addTo(path, column));
        TypeCompatibility.widened(source, column).ifPresent(type -> wider.put(column, type));
      }
    }
    return wider;
  }

  /** The Pinot columns that find their source by a former name, each with its present one. */
  public Map<String, String> renamedSources() {
    SourceFieldFinder present = new SourceFieldFinder(fields);
    Optional<FlattenedFieldFinder> presentFlattened =
        flattened.map(FlattenedFieldFinder::withoutFormerNames);
    Map<String, String> renamed = new TreeMap<>();
    for (SourceFieldMapping feed : feeds()) {
      String name = feed.column().name();
      if (!find(name).equals(find(name, present, presentFlattened))) {
        renamed.put(name, ResolvedFieldPaths.text(feed.path()));
      }
    }
    return renamed;
  }

  List<SourceFieldMapping> feeds() {
    return columns.stream()
        .filter(column -> hasSource(column.name()))
        .map(this::resolveColumn)
        .toList();
  }

  List<List<Field>> unnested() {
    return flattened.map(FlattenedFieldFinder::unnestedElements).orElse(List.of());
  }

  ResolvedIngestionFunctions transforms() {
    List<PinotColumn> filled =
        columns.stream().filter(c -> ingestion.transforms().containsKey(c.name())).toList();
    filled.forEach(
        column ->
            resolveName(column.name(), DeclaredIngestionFunctions.transformSubject(column.name())));
    ingestion
        .filter()
        .ifPresent(
            f ->
                f.arguments()
                    .forEach(name -> resolveName(name, DeclaredIngestionFunctions.FILTER_SUBJECT)));
    return new ResolvedIngestionFunctions(
        List.copyOf(inputs.values()),
        List.copyOf(steps.values()),
        filled,
        ingestion.filter().map(Formula::text).orElse(""));
  }

  /**
   * Whether the name is read from the source. As in Pinot, a source column of exactly the same name
   * takes precedence over a transform. One that only formerly had the name does not.
   */
  private boolean hasSource(String name) {
    return !ingestion.transforms().containsKey(name)
        || flattened.map(f -> f.hasExactly(name)).orElse(sourceNames.contains(name))
        || sourceByColumn.containsKey(name);
  }

  /**
   * The path that feeds a name, or an empty one. In a table that flattens, a name is first taken
   * for a flattened name, and a setting for a path.
   */
  private List<Field> find(String name) {
    return find(name, available, flattened);
  }

  private List<Field> find(
      String name, SourceFieldFinder plain, Optional<FlattenedFieldFinder> flattening) {
    String source = sourceByColumn.getOrDefault(name, name);
    if (flattening.isEmpty()) {
      return plain.find(source);
    }
    FlattenedFieldFinder finder = flattening.get();
    if (sourceByColumn.containsKey(name)) {
      List<Field> path = finder.findPath(source);
      return path.isEmpty() ? finder.findName(source) : path;
    }
    List<Field> path = finder.findName(source);
    return path.isEmpty() ? finder.findPath(source) : path;
  }

  private String explainMissing(String source) {
    return available.explainMissing(source)
        + ingestion
            .complexTypes()
            .map(
                options ->
                    " With this complexTypeConfig, a%sb is field b of a struct a, or of a list a that is in fieldsToUnnest."
                        .formatted(options.delimiter()))
            .orElse("")
        + FormerNames.UNKNOWN_RENAME;
  }

  /** When {@code collectionNotUnnestedToJson} turns the path's value into JSON text. */
  private ListsAsJson asJson(List<Field> path) {
    return flattened
        .filter(finder -> finder.endsAtIntactList(path))
        .flatMap(finder -> ingestion.complexTypes())
        .map(ComplexTypeOptions::listsAsJson)
        .filter(
            mode -> mode == ListsAsJson.ALL || ResolvedFieldPaths.leafType(path).child(0).nested())
        .orElse(ListsAsJson.NONE);
  }

  /** Adds the inputs and steps that compute a name. The subject starts any error message. */
  private void resolveName(String name, String subject) {
    if (hasSource(name)) {
      List<Field> path = inputPath(name, subject);
      inputs.put(name, new ResolvedIngestionFunctions.Input(name, path, asJson(path)));
    }
    Formula formula = ingestion.transforms().get(name);
    if (formula == null || steps.containsKey(name)) {
      return;
    }
    if (!visited.add(name)) {
      throw new Refusal(
          DeclaredIngestionFunctions.transformSubject(name)
              + " needs its own result. Break the cycle.");
    }
    formula
        .arguments()
        .forEach(
            argument -> resolveName(argument, DeclaredIngestionFunctions.transformSubject(name)));
    steps.put(name, new ResolvedIngestionFunctions.Step(name, formula.text()));
  }

  private List<Field> inputPath(String name, String subject) {
    String source = sourceByColumn.getOrDefault(name, name);
    List<Field> path = find(name);
    if (path.isEmpty()) {
      throw new Refusal(
          "%s reads \"%s\", but the source has no such column.%s Use its present name, or remove the function."
              .formatted(subject, source, explainMissing(source)));
    }
    if (TypeCompatibility.declared(ResolvedFieldPaths.leafType(path)).isEmpty()) {
      throw new Refusal(
          "%s reads \"%s\", but LakeSync cannot read the type %s. Remove the function."
              .formatted(subject, source, ResolvedFieldPaths.leafType(path)));
    }
    // A function sees the same value as the Pinot column of that name holds.
    return columns.stream()
        .filter(column -> column.name().equals(name))
        .findAny()
        .map(column -> VariantCastChooser.addTo(path, column))
        .orElseGet(() -> VariantCastChooser.addForFunction(path));
  }

  private static Map<String, String> sourceByColumn(
      List<PinotColumn> columns, Map<String, String> sources) {
    ColumnNameLookup<PinotColumn> names = new ColumnNameLookup<>(columns, PinotColumn::name);
    Map<String, String> byColumn = new HashMap<>();
    sources.forEach(
        (name, source) -> {
          PinotColumn column =
              names
                  .find(name)
                  .orElseThrow(
                      () ->
                          new Refusal(
                              "%s%s is set, but the Pinot schema has no such column. Add the column or remove the setting."
                                  .formatted(SettingKey.COLUMN_PREFIX, name)));
          byColumn.put(column.name(), source);
        });
    return byColumn;
  }

  private SourceFieldMapping resolveColumn(PinotColumn column) {
    String source = sourceByColumn.getOrDefault(column.name(), column.name());
    List<Field> path = find(column.name());
    if (path.isEmpty()) {
      throw Refusal.untilColumnIsRemovedOrRetyped(
          ("Nothing feeds Pinot column \"%s\": the source has no column \"%s\".%s Remove it from"
                  + " the Pinot schema, or set %s%s to its source's present name.")
              .formatted(
                  column.name(),
                  source,
                  explainMissing(source),
                  SettingKey.COLUMN_PREFIX,
                  column.name()));
    }
    SourceFieldMapping columnSource =
        new SourceFieldMapping(column, VariantCastChooser.addTo(path, column));
    if (!TypeCompatibility.fits(columnSource.sourceType(), column)) {
      String mismatch =
          "Pinot column \"%s\" is %s%s, but the source's \"%s\" is %s. "
              .formatted(
                  column.name(),
                  column.multiValue() ? "multi-value " : "",
                  column.type(),
                  source,
                  columnSource.sourceType());
      Optional<PinotType> wider = TypeCompatibility.widened(columnSource.sourceType(), column);
      String remedy = TypeCompatibility.remedy(columnSource.sourceType());
      throw wider.isEmpty()
          ? Refusal.untilColumnIsRemovedOrRetyped(mismatch + remedy)
          : new Refusal(
              mismatch + remedy + " lakesync update-schema makes it " + wider.get() + " for you.");
    }
    if (column.multiValue() && asJson(path) == ListsAsJson.ALL) {
      throw new Refusal(
          ("Pinot column \"%s\" is multi-value, but collectionNotUnnestedToJson is ALL, which turns"
                  + " its list into one JSON text. Set that to NON_PRIMITIVE, or declare the column"
                  + " JSON.")
              .formatted(column.name()));
    }
    return columnSource;
  }
}
