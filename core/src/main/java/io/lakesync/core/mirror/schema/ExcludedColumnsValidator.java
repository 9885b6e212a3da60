package io.lakesync.core.mirror.schema;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.columns.ComplexTypeOptions;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions.Formula;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.SourceFieldMapping;
import io.lakesync.core.mirror.paths.ResolvedFieldPaths;
import io.lakesync.lake.api.ColumnNameHistory;
import io.lakesync.lake.api.Field;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Refuses a mirror that would bring Pinot the values of a field in {@code lakesync.excludeColumns}:
 * in a column of its own, inside a nested value, or through a transform. Filters may read such a
 * field, since they store nothing of it.
 */
public final class ExcludedColumnsValidator {
  private static final String TAKE_IT_OUT = "Take the name out of that setting";

  private final ExcludedFieldFinder excluded;
  private final Map<String, Formula> transforms;
  private final Map<String, List<Field>> pathByInput = new HashMap<>();
  private final Set<String> checkedArguments = new HashSet<>();

  private ExcludedColumnsValidator(
      MirrorDefinition mirror, List<Field> columns, ColumnNameHistory history) {
    this.excluded =
        new ExcludedFieldFinder(
            mirror.settings().excludedColumns(),
            mirror.ingestion().complexTypes().map(ComplexTypeOptions::delimiter),
            columns,
            history);
    this.transforms = mirror.ingestion().transforms();
  }

  /** Checks the recipe that the mirror has for these source columns. */
  public static void validate(
      MirrorDefinition mirror, List<Field> columns, ColumnNameHistory history, Recipe recipe) {
    if (!mirror.settings().excludedColumns().isEmpty()) {
      new ExcludedColumnsValidator(mirror, columns, history).check(recipe);
    }
  }

  private void check(Recipe recipe) {
    recipe.feeds().forEach(this::checkFeed);
    recipe.transforms().inputs().forEach(input -> pathByInput.put(input.name(), input.path()));
    recipe.transforms().columns().forEach(column -> checkArguments(column, column.name()));
  }

  private void checkFeed(SourceFieldMapping feed) {
    String column = feed.column().name();
    String source = ResolvedFieldPaths.text(feed.path());
    List<String> keys = ResolvedFieldPaths.keys(feed.path());
    List<String> covering = excluded.covering(column, keys);
    if (!covering.isEmpty()) {
      throw Refusal.untilColumnIsRemovedOrRetyped(
          ("lakesync.excludeColumns has \"%s\", which covers the source's \"%s\" by a present or"
                  + " former name, but Pinot column \"%s\" mirrors that. %s, or remove the column"
                  + " from the Pinot schema.")
              .formatted(covering.get(0), source, column, TAKE_IT_OUT));
    }
    List<String> inside = excluded.inside(keys, feed.sourceType());
    if (!inside.isEmpty()) {
      throw Refusal.untilColumnIsRemovedOrRetyped(
          ("lakesync.excludeColumns has \"%s\", but Pinot column \"%s\" holds all of the source's"
                  + " \"%s\". %s, or remove the column from the Pinot schema and mirror the other"
                  + " fields one by one, by flattening or with lakesync.column.* settings.")
              .formatted(inside.get(0), column, source, TAKE_IT_OUT));
    }
  }

  /** Checks what the transform of this name reads, and what the transforms that it uses read. */
  private void checkArguments(PinotColumn filled, String name) {
    Formula formula = transforms.get(name);
    if (formula == null) {
      return;
    }
    for (String argument : formula.arguments()) {
      if (checkedArguments.add(argument)) {
        List<Field> path = pathByInput.get(argument);
        if (path != null) {
          checkInput(filled, argument, path);
        }
        checkArguments(filled, argument);
      }
    }
  }

  private void checkInput(PinotColumn filled, String argument, List<Field> path) {
    List<String> keys = ResolvedFieldPaths.keys(path);
    List<String> covering = excluded.covering(argument, keys);
    List<String> names =
        covering.isEmpty() ? excluded.inside(keys, ResolvedFieldPaths.leafType(path)) : covering;
    if (!names.isEmpty()) {
      throw new Refusal(
          ("lakesync.excludeColumns has \"%s\", but a transform fills Pinot column \"%s\" from the"
                  + " source's \"%s\". Change the transform, or take the name out of that setting:"
                  + " what only a transform reads gets no column unless you ask for one.")
              .formatted(names.get(0), filled.name(), ResolvedFieldPaths.text(path)));
    }
  }
}
