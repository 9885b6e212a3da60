package io.lakesync.core.mirror.columns;

import io.lakesync.lake.api.ColumnNameHistory;
import io.lakesync.lake.api.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The former names of a snapshot's renamed columns and struct fields, by which a mirror's schema
 * and settings may still refer to them. It is stored as JSON in task plans.
 *
 * @param byField by a field's physical id and present name
 */
public record FormerNames(Map<String, List<String>> byField) {
  public static final FormerNames NONE = new FormerNames(Map.of());

  /** Follows an error's sentence about a name that the source lacks. It starts with a space. */
  public static final String UNKNOWN_RENAME =
      " LakeSync cannot follow a rename that the source does not track, or in Delta and Iceberg one"
          + " from a name that no run saw, as before a mirror's first run.";

  /** Those of these columns, which may be newer or older than the history. */
  public static FormerNames of(ColumnNameHistory history, List<Field> columns) {
    Map<String, List<String>> byField = new TreeMap<>();
    collect(history.after(columns).columns(), columns, byField);
    byField.values().removeIf(List::isEmpty);
    return new FormerNames(byField);
  }

  List<String> namesOf(Field field) {
    return byField.getOrDefault(key(field), List.of());
  }

  /** Finds the one among a struct's fields, or a table's columns, that had this name. */
  Optional<Field> find(List<Field> fields, String name) {
    return byField.isEmpty()
        ? Optional.empty()
        : fields.stream()
            .filter(f -> namesOf(f).stream().anyMatch(name::equalsIgnoreCase))
            .findFirst();
  }

  private static void collect(
      List<ColumnNameHistory.Entry> entries,
      List<Field> fields,
      Map<String, List<String>> byField) {
    for (int i = 0; i < fields.size(); i++) {
      // Delta's ids can repeat in another struct. Such twins keep only the names that both had.
      byField.merge(
          key(fields.get(i)),
          entries.get(i).formerNames(),
          (one, other) -> one.stream().filter(other::contains).toList());
      collect(entries.get(i).children(), fields.get(i).type().children(), byField);
    }
  }

  private static String key(Field field) {
    return field.physicalId() + " as " + field.name();
  }
}
