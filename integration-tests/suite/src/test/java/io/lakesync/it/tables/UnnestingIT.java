package io.lakesync.it.tables;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Flattening and unnesting by {@code complexTypeConfig}, against Spark's {@code explode_outer}. */
@ResourceLock(Locks.SHARED_CLUSTER)
@Tag("extended")
class UnnestingIT {
  /** Lists may be null or empty, and have null elements. */
  private static final String ORDERS =
      """
      SELECT id, IF(id = 3, NULL, named_struct('city', 'c' || id % 3)) AS address,
        IF(id % 5 = 0, NULL, transform(array_repeat(0, int(id % 4)), (x, i) ->
          IF(id = 7 AND i = 1, NULL, named_struct(
            'sku', 's' || (id + i) % 4,
            'price', CAST(id + i / 100 + 12345678901234567890 AS DECIMAL(30, 2)),
            'sent', timestamp_seconds(id * 100000 + i),
            'parts', array_repeat(named_struct('n', id * 10 + i), i))))) AS items,
        slice(array('a', NULL), 1, int(id % 3)) AS tags
      FROM range(FIRST, LAST, 1, 2)
      """;

  private static final String UNNESTED =
      """
      SELECT id, address.city, item.sku AS items_sku, item.price AS items_price,
        item.sent AS items_sent, part.n AS items_parts_n, tag AS tags, upper(item.sku) AS loud
      FROM $T LATERAL VIEW explode_outer(items) AS item
        LATERAL VIEW explode_outer(item.parts) AS part LATERAL VIEW explode_outer(tags) AS tag
      WHERE id <> 9 AND item.sku IS DISTINCT FROM 's0'
      """;

  private static final String INGESTION =
      """
      {"complexTypeConfig": {"fieldsToUnnest": ["items", "items_parts", "tags"], "delimiter": "_",
                             "prefixesToRename": {"address_": ""}},
       "transformConfigs": [{"columnName": "loud", "transformFunction": "upper(items_sku)"}],
       "filterConfig": {"filterFunction": "startsWith(items_sku, 's0')"}}
      """;

  @Test
  void aSortedPartitionedAndFilteredMirrorHasSparksRowsThroughEveryChange() {
    DeltaSource source =
        DeltaSource.local()
            .create("TBLPROPERTIES (delta.enableDeletionVectors = true)", orders(0, 40));
    Rows first = source.query(UNNESTED);
    TableDefinition definition =
        source
            .definition(first)
            .configure("/ingestionConfig", INGESTION)
            .configure(
                "/tableIndexConfig",
                """
                {"sortedColumn": ["items_sku"], "segmentPartitionConfig": {"columnPartitionMap":
                  {"items_sku": {"functionName": "Murmur", "numPartitions": 2}}}}
                """)
            .set("lakesync.filter", "id <> 9");

    try (Mirror mirror = Sandbox.shared().pinot().create(definition)) {
      mirror.sync().assertHolds(first);

      source.sql("DELETE FROM $T WHERE id = 6", "INSERT INTO $T " + orders(40, 44));
      mirror.sync().assertHolds(source.query(UNNESTED));

      source.sql("UPDATE $T SET items = slice(items, 2, 9), tags = array('z') WHERE id = 11");
      mirror.sync().assertHolds(source.query(UNNESTED));
      mirror.assertVerifies();
      assertThat(mirror.maskedSegments()).isEmpty();
      if (PinotHome.given().isPresent()) {
        String nulls = "SELECT COUNT(*) AS n FROM $T WHERE items_sku IS NULL";
        assertThat(
                mirror
                    .pinot()
                    .query("SET useMultistageEngine = true; " + nulls.replace("$T", mirror.name()))
                    .get(0)
                    .get(0)
                    .asLong())
            .isEqualTo(
                source.query(nulls.replace("$T", "(" + UNNESTED + ")")).sum("n").longValue());
      }
    }
  }

  private static String orders(int first, int last) {
    return ORDERS.replace("FIRST, LAST", first + ", " + last);
  }
}
