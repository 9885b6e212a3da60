package io.lakesync.it.tables;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Paths into maps and lists give what the same text gives in Spark, in columns and in a filter. */
@ResourceLock(Locks.SHARED_CLUSTER)
class MapAndListPathsIT {
  private static final String ROWS =
      """
      SELECT * FROM VALUES
        (1, map('a.b', 'dot', 'env', 'prod'), map(7, array(DATE'2024-02-29')),
          array(named_struct('sku', 's1', 'sizes', map('w', 1.50)), NULL)),
        (2, map('ENV', 'test', 'a.b', NULL), map(7, array(), 8, NULL),
          array(NULL, named_struct('sku', 's2', 'sizes', NULL))),
        (3, map(), map(), array()),
        (4, NULL, NULL, NULL),
        (5, map('env', 'test'), NULL, array(named_struct('sku', 'out', 'sizes', map('w', 1.25)))),
        (6, map('env', 'test'), NULL, array(named_struct('sku', 'in', 'sizes', map('w', 2.00))))
      AS t(id, tags, days, items)
      """;
  private static final Map<String, String> PATHS =
      Map.of(
          "dotted", "tags['a.b']",
          "env", "TAGS.env",
          "first_day", "days[7][0]",
          "first_sku", "items[0].sku",
          "width", "items[0].sizes['w']",
          "second_item", "items[1]",
          "skus", "items.sku");
  private static final String FILTER =
      "tags['env'] IS DISTINCT FROM 'test' OR items[0].sizes.w > 1.25";

  @Test
  void bothBuildersGiveSparksValuesAndARenameRebuildsNothing() {
    DeltaSource source =
        DeltaSource.local().create("TBLPROPERTIES (delta.columnMapping.mode = 'name')", ROWS);
    String columns =
        PATHS.entrySet().stream()
            .map(path -> path.getValue() + " AS " + path.getKey())
            .collect(Collectors.joining(", "));
    Rows expected =
        source.query(
            "SELECT id, %s, upper(items[0].sku) AS shouted FROM $T WHERE %s"
                .formatted(columns, FILTER));
    assertThat(expected.size()).isEqualTo(5);
    Rows direct = expected.keep(name -> !name.equals("shouted"));
    TableDefinition definition = source.definition(direct).set("lakesync.filter", FILTER);
    PATHS.forEach((column, path) -> definition.set("lakesync.column." + column, path));

    try (Mirror mirror = Sandbox.shared().pinot().create(definition)) {
      mirror.sync().assertHolds(direct);
      mirror.assertVerifies();

      Set<String> segments = mirror.dataSegments();
      source.sql("ALTER TABLE $T RENAME COLUMN days TO dates");
      assertThat(mirror.sync().dataSegments()).isEqualTo(segments);
      mirror.edit(table -> table.set("lakesync.column.first_day", "dates[7][0]"));
      assertThat(mirror.sync().dataSegments()).isEqualTo(segments);

      mirror.edit(
          table ->
              table
                  .column("shouted", "STRING")
                  .field("shouted")
                  .put("transformFunction", "upper(first_sku)"));
      mirror.sync().assertHolds(expected);
    }
  }
}
