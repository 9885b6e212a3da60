package io.lakesync.core.mirror.columns;

import io.lakesync.core.mirror.columns.ComplexTypeOptions.ListsAsJson;
import io.lakesync.lake.api.Field;
import java.util.List;
import java.util.Objects;

/**
 * A table's ingestion functions, with their arguments resolved to source columns.
 *
 * @param inputs the source columns and paths that the functions read
 * @param steps the transforms, each after those whose result it reads
 * @param columns the Pinot columns that transforms fill. If the source fills one too, its transform
 *     runs only where the source's value is null.
 * @param filter the filter function, which is true for a row to drop, or empty
 */
public record ResolvedIngestionFunctions(
    List<Input> inputs, List<Step> steps, List<PinotColumn> columns, String filter) {
  public static final ResolvedIngestionFunctions NONE =
      new ResolvedIngestionFunctions(List.of(), List.of(), List.of(), "");

  /**
   * A source column or a path into one, and the name by which functions refer to it.
   *
   * @param asJson for a list, when the functions get it as JSON text
   */
  public record Input(String name, List<Field> path, ListsAsJson asJson) {
    /** Accepts a null for {@code asJson}, which plans stored by an earlier release have. */
    public Input {
      asJson = Objects.requireNonNullElse(asJson, ListsAsJson.NONE);
    }
  }

  /** A transform function, and the name of its result. */
  public record Step(String name, String function) {}
}
