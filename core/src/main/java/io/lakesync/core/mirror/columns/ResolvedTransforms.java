package io.lakesync.core.mirror.columns;

import io.lakesync.lake.api.Field;
import java.util.List;

/**
 * A recipe's ingestion functions, tied to the source's columns.
 *
 * @param inputs the source's values that a row starts with
 * @param steps each after those whose result it reads
 * @param columns the Pinot columns that steps fill; one that has a feed too, where that gives null
 * @param filter true for a row that is left out, or empty
 */
public record ResolvedTransforms(
    List<Input> inputs, List<Step> steps, List<PinotColumn> columns, String filter) {
  public static final ResolvedTransforms NONE =
      new ResolvedTransforms(List.of(), List.of(), List.of(), "");

  /** The name by which functions know a source column, or a struct field down a path from one. */
  public record Input(String name, List<Field> path) {}

  /** A transform function, and the name of its result. */
  public record Step(String name, String function) {}
}
