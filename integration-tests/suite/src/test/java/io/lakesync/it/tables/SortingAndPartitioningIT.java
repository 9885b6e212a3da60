package io.lakesync.it.tables;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/**
 * Mirrors with a {@code sortedColumn} or a {@code segmentPartitionConfig}, and changes to those.
 */
@ResourceLock(Locks.SHARED_CLUSTER)
class SortingAndPartitioningIT {
  private static final String COLUMNS =
      "/tableIndexConfig/segmentPartitionConfig/columnPartitionMap";
  private static final String ORDERS =
      "SELECT /*+ COALESCE(1) */ id, id %% 100 AS customer, id * 7 AS amount FROM range(%s)";

  private final Pinot pinot = Sandbox.shared().pinot();

  @Test
  void aQueryForOneKeyReadsAnEighthOfTheSegmentsThroughAppendsMergesAndALoss() {
    DeltaSource source =
        DeltaSource.local()
            .create("TBLPROPERTIES (delta.enableDeletionVectors = true)", ORDERS.formatted(1000));
    TableDefinition definition =
        partitioned(source.definition(source.rows()), "customer", "Murmur", 8)
            .configure("/tableIndexConfig", "{\"sortedColumn\": [\"customer\"]}")
            .configure(
                "/segmentsConfig/replicaGroupStrategyConfig",
                "{\"partitionColumn\": \"customer\", \"numInstancesPerPartition\": 1}")
            .configure(
                "/segmentsConfig",
                "{\"segmentAssignmentStrategy\": \"ReplicaGroupSegmentAssignmentStrategy\"}");
    try (Mirror mirror = pinot.create(definition).sync()) {
      assertPrunesToAnEighth(mirror, 10);

      source.sql("INSERT INTO $T " + ORDERS.formatted("1000, 1100"));
      assertPrunesToAnEighth(mirror.sync(), 11);

      // It spares the small file, whose compaction would race with the steps below.
      source.sql(
          "MERGE INTO $T t USING (%s) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET amount = -1 WHEN NOT MATCHED THEN INSERT *"
              .formatted(ORDERS.formatted("0, 2600, 13") + " WHERE id NOT BETWEEN 1000 AND 1099"));
      Rows rows = source.rows();
      long ofTheKey =
          rows.values().stream()
              .filter(row -> String.valueOf(row.get("customer")).equals("13"))
              .count();
      assertPrunesToAnEighth(mirror.sync(), ofTheKey);
      assertThat(mirror.maskedSegments().isEmpty()).isNotEqualTo(PinotHome.sandboxHasMasks());

      Set<String> before = mirror.dataSegments();
      String lost = mirror.segmentWhere("id = 14");
      pinot.delete("/segments/%s_OFFLINE/%s".formatted(mirror.name(), lost));
      assertThat(mirror.sync().dataSegments())
          .hasSameSizeAs(before)
          .filteredOn(name -> !before.contains(name))
          .hasSize(1);
      mirror.assertHolds(rows);
      mirror.assertVerifies();
    }
  }

  @Test
  void aChangedSortOrPartitioningRebuildsWithNoCommitAndPlanSaysSoFirst() {
    KernelTable source = new KernelTable();
    source.append(1, 200);
    TableDefinition transformed =
        source
            .definition()
            .column("rest", "DOUBLE")
            .configure(
                "/ingestionConfig",
                "{\"transformConfigs\": [{\"columnName\": \"rest\", \"transformFunction\":"
                    + " \"plus(1000, id)\"}]}");
    try (Mirror mirror = pinot.create(transformed).sync()) {
      assertThat(plan(mirror).get("rebuildReasons")).isEmpty();

      mirror.edit(
          table ->
              table.configure("/tableIndexConfig", "{\"sortedColumn\": [\"amount\", \"id\"]}"));
      assertThat(Cli.run(pinot, "plan", mirror.name()).out())
          .startsWith(
              mirror.name()
                  + ": a run would rebuild every segment, because sortedColumn is now \"amount\".")
          .containsPattern("Tuning +Segments are sorted by \"amount\" alone");
      assertThat(storedOrder(mirror.sync(), "amount")).hasSize(200).isSorted();
      assertThat(plan(mirror).get("tasks").asInt()).isZero();

      mirror.edit(
          table -> partitioned(partitioned(table, "id", "Modulo", 3), "amount", "Murmur", 2));
      assertThat(plan(mirror).at("/rebuildReasons/0").asText()).contains("3 partitions of \"id\"");
      assertThat(plan(mirror).at("/build/segments").asInt()).isEqualTo(3);
      assertThat(
              mirror
                  .sync()
                  .select("$segmentName, DISTINCTCOUNT(MOD(id, 3))", "GROUP BY $segmentName"))
          .map(row -> row.get(1).asInt())
          .containsExactly(1, 1, 1);

      mirror.edit(
          table ->
              table
                  .config()
                  .withObject("/tableIndexConfig")
                  .remove(List.of("sortedColumn", "segmentPartitionConfig")));
      assertThat(plan(mirror).get("rebuildReasons").valueStream())
          .map(JsonNode::asText)
          .containsExactly("sortedColumn was removed", "segmentPartitionConfig was removed");
      assertThat(storedOrder(mirror.sync(), "id")).isSorted();
      assertThat(mirror.dataSegments()).hasSize(1);
      assertThat(mirror.checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());
    }
  }

  /** Every commit of the test has rows in all eight partitions, so no data segment is empty. */
  private void assertPrunesToAnEighth(Mirror mirror, long rowsOfTheKey) {
    int segments = mirror.dataSegments().size();
    assertThat(segments).isEqualTo(mirror.liveSegments().size() - 1).isPositive();
    String sql = "SELECT COUNT(*) FROM %s WHERE customer = 13".formatted(mirror.name());
    JsonNode answer = pinot.post("/sql", Json.object().put("sql", sql));
    assertThat(answer.at("/resultTable/rows/0/0").asLong()).isEqualTo(rowsOfTheKey);
    assertThat(8 * answer.get("numSegmentsQueried").asInt()).isEqualTo(segments);
    if (PinotHome.sandboxHasMasks()) {
      assertThat(pinot.query("SET useMultistageEngine = true; " + sql).get(0).get(0).asLong())
          .isEqualTo(rowsOfTheKey);
    }
  }

  private static TableDefinition partitioned(
      TableDefinition table, String column, String function, int count) {
    return table
        .configure(
            COLUMNS,
            "{\"%s\": {\"functionName\": \"%s\", \"numPartitions\": %s}}"
                .formatted(column, function, count))
        .configure("/routing", "{\"segmentPrunerTypes\": [\"partition\"]}");
  }

  private static List<Long> storedOrder(Mirror mirror, String column) {
    return mirror.select(column, "ORDER BY $docId").stream()
        .map(row -> row.get(0).asLong())
        .toList();
  }

  private JsonNode plan(Mirror mirror) {
    return pinot.get("/lakesync/tables/" + mirror.name() + "/plan");
  }
}
