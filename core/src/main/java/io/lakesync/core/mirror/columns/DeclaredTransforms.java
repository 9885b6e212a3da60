package io.lakesync.core.mirror.columns;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a table asks of Pinot's ingestion functions.
 *
 * @param transforms by the column that each fills
 * @param filter true for a row that is to be left out
 */
public record DeclaredTransforms(Map<String, Formula> transforms, Optional<Formula> filter) {
  /** How a message begins that is about the filter. */
  public static final String FILTER_SUBJECT = "The filterFunction";

  /** How a message begins that is about a column's transform. */
  public static String transformSubject(String column) {
    return "The transform of Pinot column \"" + column + "\"";
  }

  /** A function as the user wrote it, with the names that it reads. */
  public record Formula(String text, List<String> arguments) {}
}
