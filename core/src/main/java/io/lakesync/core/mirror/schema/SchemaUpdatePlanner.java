package io.lakesync.core.mirror.schema;

import io.lakesync.core.AbbreviatedNameList;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.columns.FormerNames;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.paths.ResolvedFieldPaths;
import io.lakesync.core.mirror.schema.UnmirroredColumn.Reason;
import io.lakesync.lake.api.ColumnNameHistory;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares a mirror's Pinot schema with a snapshot's columns, and says what to add or widen. */
public final class SchemaUpdatePlanner {
  private final MirrorDefinition mirror;
  private final Snapshot snapshot;
  private final SeenSourceColumnHistory remembered;
  private final Map<PinotColumn, PinotType> widerTypes;
  private final Recipe recipe;
  private final List<UnmirroredColumn> unmirrored;

  /**
   * Compares them.
   *
   * @param recipeOf resolves a definition against the snapshot
   * @throws Refusal if the mirror could not sync even with wider types
   */
  public SchemaUpdatePlanner(
      MirrorDefinition mirror,
      Snapshot snapshot,
      ColumnNameHistory history,
      SeenSourceColumnHistory remembered,
      Function<MirrorDefinition, Recipe> recipeOf) {
    this.mirror = mirror;
    this.snapshot = snapshot;
    this.remembered = remembered;
    this.widerTypes =
        mirror.resolver(snapshot, FormerNames.of(history, snapshot.columns())).widerTypesNeeded();
    this.recipe =
        recipeOf.apply(
            mirror.withColumns(
                mirror.columns().stream()
                    .map(c -> c.withType(widerTypes.getOrDefault(c, c.type())))
                    .toList()));
    this.unmirrored =
        new UnmirroredColumnFinder(mirror, snapshot.columns(), recipe)
            .find(history, remembered.notNewFor(mirror.settings()));
  }

  /** The dotted names of the columns that nothing reads, and that are not excluded. */
  public List<String> missingColumns() {
    return missing().map(UnmirroredColumn::dottedName).toList();
  }

  /**
   * What a run changes by itself: nothing unless {@code lakesync.followSchema} is on and there is
   * no pin. A column whose type is still unknown waits until it has one.
   */
  public SchemaUpdate automaticUpdate() {
    if (!mirror.settings().followSchema() || mirror.settings().pinnedSnapshot().isPresent()) {
      return new SchemaUpdate(List.of(), Map.of());
    }
    return update(
        because(Reason.NEW).filter(c -> c.pinotColumn().sourceType().kind() != Type.Kind.VOID),
        widerTypes);
  }

  /**
   * What {@code lakesync update-schema} changes: these columns, or with no names, all that are
   * missing or too narrow.
   */
  public SchemaUpdate requestedUpdate(List<String> names) {
    if (names.isEmpty()) {
      return update(missing(), widerTypes);
    }
    names.forEach(this::requireAddable);
    Map<PinotColumn, PinotType> named = new LinkedHashMap<>(widerTypes);
    named
        .keySet()
        .retainAll(names.stream().flatMap(this::pinotColumnsNamed).collect(Collectors.toSet()));
    return update(
        unmirrored.stream()
            .filter(c -> c.reason() != Reason.EXCLUDED && names.stream().anyMatch(c::answersTo)),
        named);
  }

  /**
   * What to remember from now on: that no column is new but those that still await a Pinot column.
   */
  public SeenSourceColumnHistory toRemember() {
    return remembered.withNotNew(
        snapshot.columns(),
        because(Reason.NEW).map(UnmirroredColumn::steps).collect(Collectors.toSet()));
  }

  private void requireAddable(String name) {
    List<UnmirroredColumn> meant = unmirrored.stream().filter(c -> c.answersTo(name)).toList();
    if (pinotColumnsNamed(name).findAny().isPresent()
        || meant.stream().anyMatch(c -> c.reason() != Reason.EXCLUDED)) {
      return;
    }
    if (!meant.isEmpty()) {
      throw new Refusal(
          "\"%s\", or a part of it, is in lakesync.excludeColumns. Take it out of that setting first."
              .formatted(name));
    }
    throw new Refusal(
        "The source has no column \"%s\" that can be added. %s"
            .formatted(
                name,
                missingColumns().isEmpty()
                    ? "The Pinot schema lacks none."
                    : "The Pinot schema lacks: " + AbbreviatedNameList.of(missingColumns()) + "."));
  }

  /** By their own name, or by that of their source or its top-level column. */
  private Stream<PinotColumn> pinotColumnsNamed(String name) {
    Set<String> fedByIt =
        recipe.feeds().stream()
            .filter(
                feed ->
                    name.equalsIgnoreCase(ResolvedFieldPaths.text(feed.path()))
                        || name.equalsIgnoreCase(feed.path().get(0).name()))
            .map(feed -> feed.column().name())
            .collect(Collectors.toSet());
    return mirror.columns().stream()
        .filter(c -> name.equalsIgnoreCase(c.name()) || fedByIt.contains(c.name()));
  }

  private Stream<UnmirroredColumn> missing() {
    return because(Reason.NEW, Reason.LEFT_OUT);
  }

  private Stream<UnmirroredColumn> because(Reason... reasons) {
    return unmirrored.stream().filter(column -> List.of(reasons).contains(column.reason()));
  }

  private static SchemaUpdate update(
      Stream<UnmirroredColumn> added, Map<PinotColumn, PinotType> widened) {
    return new SchemaUpdate(added.map(UnmirroredColumn::pinotColumn).toList(), widened);
  }
}
