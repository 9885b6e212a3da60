package io.lakesync.it.tables;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DataFile;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Mirrors with a {@code segmentPartitionConfig} or a {@code sortedColumn}. */
@ResourceLock(Locks.SHARED_CLUSTER)
@Tag("extended")
class PartitioningIT {
  private static final int CUSTOMERS = 24;
  private static final List<String> ENGINES =
      PinotHome.given().isPresent() ? List.of("", "SET useMultistageEngine = true; ") : List.of("");

  private final Pinot pinot = Sandbox.shared().pinot();
  private final KernelTable source = new KernelTable();

  @Test
  void aQueryForOneKeyReadsAnEighthOfTheSegmentsThroughAppendsMergesALossAndTierMerges() {
    DataFile first = orders(480);
    source.commit(List.of(first), List.of());
    TableDefinition definition =
        partitioned(byCustomer(), "note", "Murmur", 8)
            .configure("/tableIndexConfig", "{\"sortedColumn\": [\"note\"]}")
            .configure(
                "/segmentsConfig",
                "{\"segmentAssignmentStrategy\": \"ReplicaGroupSegmentAssignmentStrategy\"}")
            .configure(
                "/segmentsConfig/replicaGroupStrategyConfig",
                "{\"partitionColumn\": \"note\", \"numInstancesPerPartition\": 1}")
            .configure("/routing", "{\"instanceSelectorType\": \"replicaGroup\"}");
    try (Mirror mirror = pinot.create(definition)) {
      assertPrunes(mirror.sync(), 1);

      // These leave most partitions empty.
      DataFile small = orders(2);
      source.commit(List.of(small, orders(1)), List.of());
      assertPrunes(mirror.sync(), 2);

      // A MERGE deletes rows of a file, and adds a file with their new versions.
      source.commit(List.of(first.withoutEvery(11), orders(45)), List.of(first));
      assertPrunes(mirror.syncUntilIdle(), 3);
      assertThat(!mirror.maskedSegments().isEmpty()).isEqualTo(PinotHome.sandboxHasMasks());

      Set<String> before = mirror.dataSegments();
      pinot.delete("/segments/" + mirror.name() + "_OFFLINE/" + mirror.segmentWhere("id = 14"));
      assertThat(mirror.sync().dataSegments())
          .hasSameSizeAs(before)
          .filteredOn(name -> !before.contains(name))
          .hasSize(1);

      // This masks empty segments too. It comes after the loss, since it makes a compaction due.
      source.commit(List.of(small.without(0)), List.of(small));
      assertPrunes(mirror.sync(), 3);
      mirror.assertVerifies();

      source.commit(List.of(), source.files());
      int most = 0;
      for (int append = 0; append < 9; append++) {
        source.commit(List.of(orders(CUSTOMERS)), List.of());
        most = Math.max(most, mirror.sync().liveSegments().size());
      }
      assertThat(mirror.liveSegments()).hasSizeLessThan(most);
      assertPrunes(mirror, 2);
      mirror.assertVerifies();
    }
  }

  @Test
  void aSplitFileIsPartitionedAndOnlyItsLostSegmentsAreBuiltAgain() {
    DataFile file =
        source.write(20_000, PartitioningIT::customer, CompressionCodecName.ZSTD, 32 << 10);
    source.commit(List.of(file), List.of());
    TableDefinition definition =
        partitioned(byCustomer(), "id", "Modulo", 3)
            .configure("/tableIndexConfig", "{\"sortedColumn\": [\"note\"]}")
            .set("lakesync.segment.targetSize", file.bytes() / 6 / 1024 + "KB");
    try (Mirror mirror = pinot.create(definition).sync()) {
      assertThat(mirror.select("$segmentName, DISTINCTCOUNT(MOD(id, 3))", "GROUP BY $segmentName"))
          .map(row -> row.get(1).asInt())
          .hasSize(6)
          .containsOnly(1);
      source.commit(List.of(file.without(7, 8, 19_998)), List.of(file));
      assertThat(mirror.sync().checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());

      Set<String> others = new HashSet<>(mirror.syncUntilIdle().dataSegments());
      for (String lost : List.of(mirror.segmentWhere("id = 1"), mirror.segmentWhere("id = 2"))) {
        others.remove(lost);
        pinot.delete("/segments/" + mirror.name() + "_OFFLINE/" + lost);
      }
      assertThat(mirror.sync().checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());
      assertThat(mirror.dataSegments()).hasSize(6).containsAll(others);
      mirror.assertVerifies();
    }
  }

  @Test
  void aLoadThatBreaksOffShowsItsRateAndGoesOnWithWhatWasUploaded() throws IOException {
    Path last = source.path(source.append(3, 1_000).get(2));
    byte[] sound = Files.readAllBytes(last);
    byte[] damaged = sound.clone();
    Arrays.fill(damaged, 4, 100, (byte) -1);
    Files.write(last, damaged);
    TableDefinition definition =
        partitioned(source.definition(), "id", "Modulo", 2)
            .set("lakesync.segment.targetSize", sound.length * 3 / 4 / 1024 + "KB");
    try (Mirror mirror = pinot.create(definition)) {
      // Only one trigger, since another could replace the swap as soon as its task has failed.
      mirror.trigger();
      Eventually.holds("the load fails", () -> mirror.status().hasNonNull("failure"));
      JsonNode status = mirror.status();
      assertThat(status.at("/failure/message").asText()).contains(last.getFileName().toString());
      JsonNode swap = status.get("swap");
      assertThat(swap.at("/load/rows").asLong()).as("%s", swap).isEqualTo(2_000);
      assertThat(swap.at("/load/rowsPerSecond").asLong()).isPositive();
      assertThat(swap.at("/load/millisLeft").asLong()).isPositive();

      Files.write(last, sound);
      assertThat(mirror.sync().checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());
      assertThat(mirror.dataSegments())
          .hasSize(6)
          .filteredOn(name -> name.contains(swap.get("id").asText()))
          .hasSize(4);
    }
  }

  @Test
  void aChangedSortOrPartitioningRebuildsAndThePlanSaysSoFirst() {
    source.commit(List.of(orders(240)), List.of());
    TableDefinition definition =
        byCustomer()
            .column("shout", "STRING")
            .configure(
                "/ingestionConfig",
                """
                {"transformConfigs": [{"columnName": "shout", "transformFunction": "upper(note)"}]}
                """);
    try (Mirror mirror = pinot.create(definition).syncUntilIdle()) {
      assertThat(plan(mirror).get("rebuildReasons")).isEmpty();

      mirror.edit(
          table -> table.configure("/tableIndexConfig", "{\"sortedColumn\": [\"shout\", \"id\"]}"));
      assertThat(Cli.run(pinot, "plan", mirror.name()).out())
          .startsWith(
              mirror.name()
                  + ": a run would rebuild every segment, because sortedColumn is now \"shout\".")
          .containsPattern("Tuning +Segments are sorted by \"shout\" alone");
      assertRebuilds(mirror);
      assertThat(plan(mirror).get("tasks").asInt()).isZero();
      assertThat(mirror.select("shout", "ORDER BY $docId"))
          .hasSize(240)
          .map(JsonNode::toString)
          .isSorted();
      String explain = "EXPLAIN PLAN FOR SELECT id FROM %s WHERE shout = 'C7'";
      assertThat(pinot.query(explain.formatted(mirror.name())).toString()).contains("SORTED_INDEX");

      mirror.edit(
          table ->
              partitioned(partitioned(table, "id", "Murmur", 2), "shout", "BoundedColumnValue", 3)
                  .configure(
                      "/tableIndexConfig/segmentPartitionConfig/columnPartitionMap/shout",
                      """
                      {"functionConfig": {"columnValues": "C7,C8", "columnValuesDelimiter": ","}}
                      """));
      JsonNode plan = plan(mirror);
      assertThat(plan.get("rebuildReasons")).hasSize(1);
      assertThat(plan.at("/rebuildReasons/0").asText()).contains("3 partitions of \"shout\"");
      assertThat(plan.at("/build/segments").asInt()).isEqualTo(3);
      assertRebuilds(mirror);
      assertThat(rowsBySegment(mirror).values()).containsExactlyInAnyOrder(10L, 10L, 220L);
      assertThat(mirror.count("shout = 'C8'")).isEqualTo(10);
      mirror.assertVerifies();

      mirror.edit(
          table ->
              table
                  .config()
                  .withObject("/tableIndexConfig")
                  .remove(List.of("sortedColumn", "segmentPartitionConfig")));
      assertThat(plan(mirror).get("rebuildReasons").valueStream())
          .map(JsonNode::asText)
          .containsExactly("sortedColumn was removed", "segmentPartitionConfig was removed");
      assertRebuilds(mirror);
      assertThat(mirror.dataSegments()).hasSize(1);
      assertThat(mirror.select("id", "ORDER BY $docId")).map(row -> row.get(0).asLong()).isSorted();
    }
  }

  @Test
  void unnestedRowsArePartitionedByTheirOwnKeyAndNullsByTheDefault() {
    DeltaSource orders =
        DeltaSource.local()
            .create(
                "TBLPROPERTIES (delta.enableDeletionVectors = true)",
                """
                SELECT /*+ COALESCE(1) */ id,
                  transform(sequence(0, id % 4), n -> named_struct('sku', nullif(id + n, 7))) AS items
                FROM range(30)
                """);
    String unnested = "SELECT id, explode(items.sku) AS items_sku FROM $T";
    Rows rows = orders.query(unnested);
    TableDefinition definition =
        partitioned(orders.definition(rows), "items_sku", "Murmur", 4)
            .configure(
                "/ingestionConfig/complexTypeConfig",
                "{\"delimiter\": \"_\", \"fieldsToUnnest\": [\"items\"]}");
    try (Mirror mirror = pinot.create(definition).sync()) {
      mirror.assertHolds(rows);
      orders.sql("DELETE FROM $T WHERE id = 11");
      mirror.sync().assertHolds(orders.query(unnested));
      assertThat(mirror.segmentWhere("items_sku IS NULL")).isEqualTo(mirror.segmentWhere("id = 0"));
      mirror.assertVerifies();
    }
  }

  private static String customer(long id) {
    return "c" + id % CUSTOMERS;
  }

  private DataFile orders(int rows) {
    return source.write(rows, PartitioningIT::customer);
  }

  private TableDefinition byCustomer() {
    return source.definition().column("note", "STRING");
  }

  private static TableDefinition partitioned(
      TableDefinition table, String column, String function, int count) {
    return table
        .configure(
            "/tableIndexConfig/segmentPartitionConfig/columnPartitionMap/" + column,
            "{\"functionName\": \"%s\", \"numPartitions\": %s}".formatted(function, count))
        .configure("/routing", "{\"segmentPrunerTypes\": [\"partition\"]}");
  }

  private JsonNode plan(Mirror mirror) {
    return pinot.get("/lakesync/tables/" + mirror.name() + "/plan");
  }

  /** Leaves no run in flight, which could carry out the next edit before its plan is read. */
  private void assertRebuilds(Mirror mirror) {
    Set<String> before = mirror.dataSegments();
    assertThat(mirror.sync().dataSegments()).doesNotContainAnyElementsOf(before);
    assertThat(mirror.checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());
    Set<String> rebuilt = mirror.dataSegments();
    assertThat(mirror.syncUntilIdle().dataSegments()).isEqualTo(rebuilt);
  }

  private static Map<String, Long> rowsBySegment(Mirror mirror) {
    return mirror.select("$segmentName, COUNT(*)", "GROUP BY $segmentName").stream()
        .collect(Collectors.toMap(row -> row.get(0).asText(), row -> row.get(1).asLong()));
  }

  /** Each customer's query must find all its rows, though the broker sends it to an eighth. */
  private void assertPrunes(Mirror mirror, int mostPerPartition) {
    assertThat(mirror.checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());
    int withoutHead = mirror.liveSegments().size() - 1;
    assertThat(withoutHead % 8).isZero();
    int eighth = withoutHead / 8;
    assertThat(eighth).isBetween(1, mostPerPartition);
    Set<Integer> queried = new HashSet<>();
    source.files().stream()
        .flatMap(
            file ->
                IntStream.range(0, file.rows())
                    .filter(row -> !file.deleted().contains(row))
                    .mapToObj(row -> customer(file.firstId() + row)))
        .collect(Collectors.groupingBy(customer -> customer, Collectors.counting()))
        .forEach(
            (customer, rows) -> {
              String sql =
                  "SELECT COUNT(*) FROM %s WHERE note = '%s'".formatted(mirror.name(), customer);
              JsonNode answer = pinot.post("/sql", Json.object().put("sql", sql));
              queried.add(answer.get("numSegmentsQueried").asInt());
              assertThat(answer.get("numSegmentsProcessed").asInt()).isBetween(1, eighth);
              for (String engine : ENGINES) {
                assertThat(pinot.query(engine + sql).get(0).get(0).asLong()).isEqualTo(rows);
              }
            });
    // For a key of the first partition, the broker also names the head, which the server skips.
    assertThat(queried).contains(eighth).isSubsetOf(eighth, eighth + 1);
  }
}
