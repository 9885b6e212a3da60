package io.lakesync.cli.columns;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.columns.SourceFieldFinder;
import io.lakesync.core.mirror.columns.TypeCompatibility;
import io.lakesync.core.mirror.paths.ResolvedFieldPaths;
import io.lakesync.core.mirror.schema.ExcludedFieldFinder;
import io.lakesync.core.mirror.schema.InferredSchemaColumn;
import io.lakesync.core.mirror.schema.PinotColumnChooser;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.lake.api.ColumnNameHistory;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The Pinot columns of a new mirror, and the source columns that it leaves out on purpose. */
public final class SelectedColumns {
  private final List<Field> fields;
  private final MirrorSettings settings;
  private final FlagColumnNameMatcher matcher;
  private final FlattenedSourceColumns flattened;
  private final Map<String, SourceColumnOrField> leafByName = new HashMap<>();
  private final List<InferredSchemaColumn> columns = new ArrayList<>();
  private final List<String> excluded = new ArrayList<>();
  private final List<String> notices = new ArrayList<>();

  /** Names that match no column are skipped, and left with the matcher. */
  public SelectedColumns(
      List<Field> fields,
      MirrorSettings settings,
      ColumnFlags flags,
      FlagColumnNameMatcher matcher) {
    this.fields = fields;
    this.settings = settings;
    this.matcher = matcher;
    this.flattened = new FlattenedSourceColumns(fields, flags, matcher);
    flattened.leaves().forEach(leaf -> leafByName.put(flattened.nameOf(leaf), leaf));
    select(flags);
    flags.multiValue().forEach(this::makeMultiValue);
  }

  public List<InferredSchemaColumn> columns() {
    return columns;
  }

  /** The value of {@code lakesync.excludeColumns}. */
  public List<String> excluded() {
    return excluded;
  }

  /** About columns that are renamed, or left out unasked. */
  public List<String> notices() {
    return notices;
  }

  /** Empty if nothing is flattened or unnested. */
  public Map<String, Object> complexTypeConfig() {
    return flattened.complexTypeConfig();
  }

  /** The source of each column that needs a {@code lakesync.column.*} setting and has none yet. */
  public Map<String, String> sourceByRenamedColumn() {
    Map<String, String> sources = new LinkedHashMap<>();
    for (InferredSchemaColumn column : columns) {
      if (column.renamed() && !settings.columnSources().containsKey(column.name())) {
        sources.put(column.name(), leafOf(column).orElseThrow().path());
      }
    }
    return sources;
  }

  /** The column that a flag names, by its Pinot name or by its source's. */
  public Optional<InferredSchemaColumn> find(String flag, String typed) {
    return matcher.findOne(
        flag,
        typed,
        columns,
        column ->
            List.of(
                column.name(),
                column.source(),
                leafOf(column).map(SourceColumnOrField::dottedName).orElse(column.source())));
  }

  private Optional<SourceColumnOrField> leafOf(InferredSchemaColumn column) {
    return Optional.ofNullable(leafByName.get(column.source()));
  }

  /** Applies {@code --columns} and {@code --exclude}. A struct's name covers all its fields. */
  private void select(ColumnFlags flags) {
    List<SourceColumnOrField> leaves = flattened.leaves();
    Map<String, String> pinotNames = new HashMap<>();
    choose(leaves).chosen().forEach(column -> pinotNames.put(column.source(), column.name()));
    Function<SourceColumnOrField, List<String>> namesOf =
        leaf -> {
          String name = flattened.nameOf(leaf);
          return Stream.concat(
                  leaf.dottedNamesUpToColumn().stream(),
                  Stream.of(name, pinotNames.getOrDefault(name, name)))
              .toList();
        };
    Set<SourceColumnOrField> named = new HashSet<>();
    Set<SourceColumnOrField> unwanted = new HashSet<>();
    flags.only().forEach(name -> named.addAll(matcher.findAll("--columns", name, leaves, namesOf)));
    // With --all, a table may lack a name. It is recorded even so, in case the table gains it.
    List<String> unmatched = new ArrayList<>();
    for (String name :
        Stream.concat(flags.exclude().stream(), settings.excludedColumns().stream()).toList()) {
      List<SourceColumnOrField> found = matcher.findAll("--exclude", name, leaves, namesOf);
      unwanted.addAll(found);
      if (found.isEmpty()) {
        unmatched.add(name);
      }
    }

    List<SourceColumnOrField> wanted = new ArrayList<>();
    for (SourceColumnOrField leaf : leaves) {
      if (leaf.bookkeeping() && !named.contains(leaf)) {
        continue;
      }
      if (!unwanted.contains(leaf) && (flags.only().isEmpty() || named.contains(leaf))) {
        wanted.add(leaf);
      } else {
        excluded.add(leaf.dottedName());
      }
    }
    PinotColumnChooser chooser = choose(wanted);
    columns.addAll(chooser.chosen());
    notices.addAll(chooser.notices());

    refuseIfMirrored(
        Stream.concat(unwanted.stream().map(SourceColumnOrField::dottedName), unmatched.stream())
            .toList());
    // What --columns leaves out, a lakesync.column.* setting may still mirror.
    excluded.removeAll(columnByMirroredName(excluded).keySet());
    excluded.addAll(unmatched);
    excludeWholeStructs(wanted);
  }

  private void refuseIfMirrored(List<String> names) {
    List<String> errors = new ArrayList<>();
    columnByMirroredName(names)
        .forEach(
            (name, column) ->
                errors.add(
                    "\"%s\" is excluded, but Pinot column \"%s\" would hold its values. %s"
                        .formatted(name, column.name(), remedy(column))));
    if (!errors.isEmpty()) {
      throw new Refusal(String.join(" ", errors));
    }
  }

  private String remedy(InferredSchemaColumn column) {
    if (settings.columnSources().containsKey(column.name())) {
      return "Remove the setting lakesync.column.%s, or the exclusion.".formatted(column.name());
    }
    String name = String.join(".", keysOf(column));
    return switch (column.sourceType().kind()) {
      case STRUCT -> "Add --flatten %s, or exclude all of it.".formatted(name);
      case LIST -> "Exclude all of %s, or --unnest it if it is a list of structs.".formatted(name);
      default -> "Exclude all of %s.".formatted(name);
    };
  }

  /** Those of the names whose values a Pinot column holds, each with such a column. */
  private Map<String, InferredSchemaColumn> columnByMirroredName(List<String> names) {
    ExcludedFieldFinder finder =
        new ExcludedFieldFinder(
            names,
            Optional.ofNullable(complexTypeConfig().get("delimiter")).map(Object::toString),
            fields,
            ColumnNameHistory.EMPTY);
    Map<String, InferredSchemaColumn> found = new LinkedHashMap<>();
    for (InferredSchemaColumn column : columns) {
      List<String> keys = keysOf(column);
      finder.covering(column.name(), keys).forEach(name -> found.putIfAbsent(name, column));
      finder.inside(keys, column.sourceType()).forEach(name -> found.putIfAbsent(name, column));
    }
    return found;
  }

  private List<String> keysOf(InferredSchemaColumn column) {
    return settings.columnSources().containsKey(column.name())
        ? ResolvedFieldPaths.keys(new SourceFieldFinder(fields).find(column.source()))
        : leafOf(column).orElseThrow().steps();
  }

  /**
   * Names a column in place of its fields if none of them is wanted, so later ones stay out too.
   */
  private void excludeWholeStructs(List<SourceColumnOrField> wanted) {
    Set<String> partlyWanted = new HashSet<>();
    wanted.forEach(leaf -> partlyWanted.add(leaf.steps().get(0)));
    columns.forEach(column -> partlyWanted.add(keysOf(column).get(0)));
    Map<String, String> shortened = new HashMap<>();
    flattened.leaves().stream()
        .filter(leaf -> !partlyWanted.contains(leaf.steps().get(0)))
        .forEach(leaf -> shortened.put(leaf.dottedName(), leaf.steps().get(0)));
    List<String> names =
        excluded.stream().map(name -> shortened.getOrDefault(name, name)).distinct().toList();
    excluded.clear();
    excluded.addAll(names);
  }

  private PinotColumnChooser choose(List<SourceColumnOrField> wanted) {
    Map<String, Field> ownFields = new HashMap<>();
    fields.stream().filter(f -> !f.bookkeeping()).forEach(f -> ownFields.put(f.name(), f));
    List<Field> wantedFields = new ArrayList<>();
    for (SourceColumnOrField leaf : wanted) {
      // The chooser recognizes the source's own field as one that a setting has renamed.
      Field own = ownFields.get(flattened.nameOf(leaf));
      wantedFields.add(
          own != null && own.type().equals(leaf.type())
              ? own
              : Field.of(flattened.nameOf(leaf), leaf.type()));
    }
    return new PinotColumnChooser(fields, wantedFields, settings.columnSources(), List.of());
  }

  private void makeMultiValue(String typed) {
    if (typed.equals(ColumnFlags.EVERY)) {
      columns.replaceAll(column -> asMultiValue(column).orElse(column));
      return;
    }
    find("--multi-value", typed)
        .ifPresent(
            column ->
                columns.set(
                    columns.indexOf(column),
                    asMultiValue(column).orElseThrow(() -> cannotBeMultiValue(column))));
  }

  private static Optional<InferredSchemaColumn> asMultiValue(InferredSchemaColumn column) {
    Type list = column.sourceType();
    return Optional.of(list)
        .filter(type -> type.kind() == Type.Kind.LIST)
        .flatMap(type -> TypeCompatibility.declared(type.child(0)))
        .filter(element -> element != PinotType.JSON && element != PinotType.BIG_DECIMAL)
        .map(type -> new InferredSchemaColumn(column.name(), type, true, column.source(), list));
  }

  private static Refusal cannotBeMultiValue(InferredSchemaColumn column) {
    return new Refusal(
        "--multi-value takes a list of plain values other than decimals, but \"%s\" is %s."
            .formatted(column.name(), column.sourceType()));
  }
}
