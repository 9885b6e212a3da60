package io.lakesync.core.mirror.schema;

import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.columns.ComplexTypeOptions;
import io.lakesync.core.mirror.columns.FlattenedFieldFinder;
import io.lakesync.core.mirror.columns.FormerNames;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.TypeCompatibility;
import io.lakesync.core.mirror.paths.PathStep;
import io.lakesync.core.mirror.paths.ResolvedFieldPaths;
import io.lakesync.core.mirror.schema.UnmirroredColumn.Reason;
import io.lakesync.lake.api.ColumnNameHistory;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lists the readable source columns that a mirror does not hold, and why. Under a {@code
 * complexTypeConfig}, a struct that is mirrored field by field is listed field by field too.
 */
final class UnmirroredColumnFinder {
  private final MirrorDefinition mirror;
  private final List<Field> columns;
  private final Optional<ComplexTypeOptions> flattening;
  private final Set<List<String>> unnested = new HashSet<>();

  // Each set has resolved paths, as the names of their steps.
  private final Set<List<String>> mirrored = new HashSet<>();
  private final Set<List<String>> partlyMirrored = new HashSet<>();
  private final Set<List<String>> read = new HashSet<>();
  private final Set<List<String>> partlyRead = new HashSet<>();

  private final List<Found> found = new ArrayList<>();

  /**
   * A column or field that the search has come to.
   *
   * @param steps its names, without the steps into unnested lists that the path has
   * @param leftOut whether nothing in it may count as new
   */
  private record Position(
      List<Field> path,
      List<String> steps,
      NestedNameListMatcher excluded,
      NestedNameListMatcher notNew,
      boolean leftOut) {}

  private record Found(Position position, Type type, Reason reason) {}

  UnmirroredColumnFinder(MirrorDefinition mirror, List<Field> columns, Recipe recipe) {
    this.mirror = mirror;
    this.columns = columns;
    this.flattening = mirror.ingestion().complexTypes();
    recipe.feeds().forEach(feed -> note(feed.path(), mirrored, partlyMirrored));
    recipe.transforms().inputs().forEach(input -> note(input.path(), read, partlyRead));
    recipe.selection().paths().forEach(path -> note(path, read, partlyRead));
    recipe.unnested().forEach(path -> unnested.add(names(path.subList(0, path.size() - 1))));
  }

  /** In the source's order. With no list of what is not new, nothing is new. */
  List<UnmirroredColumn> find(ColumnNameHistory history, Optional<List<String>> notNew) {
    Position table =
        new Position(
            List.of(),
            List.of(),
            NestedNameListMatcher.ofTyped(
                mirror.settings().excludedColumns(), flattening.map(ComplexTypeOptions::delimiter)),
            NestedNameListMatcher.of(notNew.orElse(List.of())),
            notNew.isEmpty());
    found.clear();
    visitAll(table, columns, history.after(columns).columns());
    return withPinotColumns(history);
  }

  private void visitAll(
      Position parent, List<Field> fields, List<ColumnNameHistory.Entry> history) {
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      List<Field> path = append(parent.path(), field);
      NestedNameListMatcher notNew = parent.notNew().step(history.get(i).allNames());
      boolean known = notNew.covers() || notNew.listsAPart();
      Position position =
          new Position(
              path,
              append(parent.steps(), field.name()),
              parent.excluded().step(history.get(i).allNames()),
              notNew,
              parent.leftOut() || (known && !partlyMirrored.contains(names(path))));
      if (!field.bookkeeping() && !mirrored.contains(names(path))) {
        visit(position, history.get(i));
      }
    }
  }

  private void visit(Position at, ColumnNameHistory.Entry history) {
    List<String> key = names(at.path());
    boolean unnests = unnested.contains(key);
    List<Field> value = unnests ? ResolvedFieldPaths.withUnnesting(at.path()) : at.path();
    Type type = ResolvedFieldPaths.leafType(value);
    boolean inParts =
        partlyMirrored.contains(key) || ((unnests || key.size() > 1) && !read.contains(key));
    if (flattening.isPresent() && type.kind() == Type.Kind.STRUCT && inParts) {
      visitAll(
          new Position(value, at.steps(), at.excluded(), at.notNew(), at.leftOut()),
          type.children(),
          (unnests ? history.children().get(0) : history).children());
    } else if (!partlyMirrored.contains(key)
        && TypeCompatibility.declared(type).isPresent()
        && at.steps().stream().allMatch(name -> name.equals(name.strip()))) {
      found.add(new Found(at, type, reason(at, type, unnests)));
    }
  }

  private Reason reason(Position at, Type type, boolean unnests) {
    if (at.excluded().covers() || !at.excluded().partsOf(type).isEmpty()) {
      return Reason.EXCLUDED;
    }
    if (unnests || read.contains(names(at.path())) || partlyRead.contains(names(at.path()))) {
      return Reason.ONLY_READ;
    }
    return at.leftOut() ? Reason.LEFT_OUT : Reason.NEW;
  }

  private List<UnmirroredColumn> withPinotColumns(ColumnNameHistory history) {
    List<Field> wanted =
        found.stream().map(f -> Field.of(flattenedName(f.position()), f.type())).toList();
    List<String> taken = new ArrayList<>(mirror.ingestion().transforms().keySet());
    mirror.columns().forEach(column -> taken.add(column.name()));
    FormerNames formerNames = FormerNames.of(history, columns);
    flattening
        .map(options -> new FlattenedFieldFinder(columns, options, formerNames))
        .ifPresent(
            finder ->
                wanted.stream().map(Field::name).filter(finder::isAmbiguous).forEach(taken::add));
    List<InferredSchemaColumn> chosen =
        new PinotColumnChooser(columns, wanted, Map.of(), taken).chosen();
    List<UnmirroredColumn> unmirrored = new ArrayList<>();
    for (int i = 0; i < found.size(); i++) {
      Position at = found.get(i).position();
      InferredSchemaColumn column = chosen.get(i);
      String source = column.renamed() ? pathSetting(at.steps()) : column.source();
      boolean excluded =
          at.excluded().find(column.name()).isPresent()
              || at.excluded().find(column.source()).isPresent();
      unmirrored.add(
          new UnmirroredColumn(
              at.steps(),
              new InferredSchemaColumn(
                  column.name(), column.type(), false, source, column.sourceType()),
              excluded ? Reason.EXCLUDED : found.get(i).reason()));
    }
    return unmirrored;
  }

  private String flattenedName(Position at) {
    return flattening
        .map(options -> options.renamed(String.join(options.delimiter(), at.steps())).strip())
        .orElse(at.steps().get(0));
  }

  /** Pinot would take a bare {@code ${NAME}} in a table config for a variable of its machine's. */
  private static String pathSetting(List<String> steps) {
    String column = steps.get(0);
    boolean bare = steps.size() == 1 ? !column.startsWith("${") : column.matches("\\w+");
    return (bare ? column : "`" + column.replace("`", "``") + "`")
        + steps.stream()
            .skip(1)
            .map(name -> new PathStep.Key(name).toString())
            .collect(Collectors.joining());
  }

  private static void note(List<Field> path, Set<List<String>> whole, Set<List<String>> partly) {
    List<String> steps = names(path);
    whole.add(steps);
    IntStream.range(1, steps.size()).forEach(length -> partly.add(steps.subList(0, length)));
  }

  private static List<String> names(List<Field> path) {
    return path.stream().map(Field::name).toList();
  }

  private static <T> List<T> append(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }
}
