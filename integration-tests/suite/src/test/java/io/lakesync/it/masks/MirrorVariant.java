package io.lakesync.it.masks;

import io.lakesync.testing.Rows;
import io.lakesync.testing.TableDefinition;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ways of mirroring a table that move its rows to other places in a segment, or drop some. */
enum MirrorVariant {
  PLAIN("true"),
  SORTED("true"),
  FILTERED("amount >= 200"),
  TRANSFORMED("tag <> 't3'");

  private static final String SORTING = "{\"sortedColumn\": [\"amount\"]}";
  private static final String FUNCTIONS =
      """
      {"filterConfig": {"filterFunction": "strcmp(tag, 't3') = 0"},
       "transformConfigs": [{"columnName": "twice", "transformFunction": "times(amount, 2)"}]}
      """;
  private static final Set<String> COLUMNS = Set.of("id", "amount", "weight", "tag", "region");

  /** The rows that it keeps, in Spark's words. */
  private final String condition;

  MirrorVariant(String condition) {
    this.condition = condition;
  }

  /** What Spark selects for all variants at once: the columns, and which variants keep each row. */
  static String selection() {
    return Stream.of(values())
        .map(variant -> "(%s) AS in_%s".formatted(variant.condition, variant))
        .collect(
            Collectors.joining(
                ", ", "id, amount, weight, tag, region, double(amount * 2) AS twice, ", ""));
  }

  /** Its part of Spark's answer to the {@link #selection}. */
  Rows expected(Rows selected) {
    Rows kept =
        new Rows(
            selected.columns(),
            selected.values().stream()
                .filter(row -> Boolean.TRUE.equals(row.get("in_" + this)))
                .toList());
    return kept.keep(
        name -> COLUMNS.contains(name) || (this == TRANSFORMED && name.equals("twice")));
  }

  TableDefinition configure(TableDefinition table) {
    return switch (this) {
      case PLAIN -> table;
      case SORTED -> table.configure("/tableIndexConfig", SORTING);
      case FILTERED -> table.set("lakesync.filter", condition);
      case TRANSFORMED ->
          table.configure("/tableIndexConfig", SORTING).configure("/ingestionConfig", FUNCTIONS);
    };
  }
}
