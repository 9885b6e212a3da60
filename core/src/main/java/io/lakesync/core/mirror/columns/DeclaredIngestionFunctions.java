package io.lakesync.core.mirror.columns;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The transform functions and the filter function of a table's {@code ingestionConfig}.
 *
 * @param transforms the transform functions, by the name of the column that each fills
 * @param filter the filter function, which is true for a row to drop
 * @param complexTypes the flattening and unnesting that come before the functions, if any
 */
public record DeclaredIngestionFunctions(
    Map<String, Formula> transforms,
    Optional<Formula> filter,
    Optional<ComplexTypeOptions> complexTypes) {
  /** The subject of an error message about the filter function. */
  public static final String FILTER_SUBJECT = "The filterFunction";

  /** For a table with no {@code complexTypeConfig}. */
  public DeclaredIngestionFunctions(Map<String, Formula> transforms, Optional<Formula> filter) {
    this(transforms, filter, Optional.empty());
  }

  /** The subject of an error message about a column's transform. */
  public static String transformSubject(String column) {
    return "The transform of Pinot column \"" + column + "\"";
  }

  /** A function as the user wrote it, with the names that it reads. */
  public record Formula(String text, List<String> arguments) {}
}
