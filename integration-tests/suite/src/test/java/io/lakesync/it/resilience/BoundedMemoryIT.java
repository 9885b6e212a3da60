package io.lakesync.it.resilience;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.it.clusters.RestartableCluster;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Any table loads and verifies in a minion's heap, however little its files say of its size. */
@ResourceLock(Locks.RESTARTABLE_CLUSTER)
@Tag("extended")
class BoundedMemoryIT {
  /** The least that the launcher starts with. */
  private static final String SMALL_HEAP = "128m";

  private static final Duration PATIENCE = Duration.ofMinutes(20);

  /** The sequence takes longest to verify, so it goes first. */
  private static final List<TableShape> LARGE_SHAPES =
      List.of(
          new TableShape("a sequence", 100_000_000, 1, 1, 0, 0),
          new TableShape("JSON in one row group", 800_000, 1, 800_000, 850, 64),
          new TableShape("JSON in 24 row groups", 1_200_000, 24, 1_200_000, 850, 64),
          new TableShape("long repetitive strings", 30_000, 1, 30_000, 100_000, 8),
          new TableShape("a row group of 553 MB", 720_000, 1, 720_000, 1050, 750));

  private final RestartableCluster cluster = RestartableCluster.shared();

  @AfterEach
  void restoreTheHeap() {
    cluster.minions().kill();
    cluster.minions().start();
  }

  @Test
  void randomShapesLoadAndVerifyInASmallHeap() throws IOException {
    loadRandomShapes(LongStream.of(1, 2), 32 << 20);
    // The first seed's rows are too many for the row builder, so its load had to plan again.
    assertThat(cluster.minions().log()).anyMatch(line -> line.contains("the next plan cuts it"));
  }

  @Test
  @Tag("soak")
  void manyLargerRandomShapesLoadAndVerifyInASmallHeap() throws IOException {
    loadRandomShapes(LongStream.range(0, 16), 128 << 20);
  }

  /**
   * {@code LAKESYNC_SHAPE} picks the shapes with that text in their name. A verification keeps only
   * one core busy, so the next shape loads meanwhile. A shape that fails does not stop the others.
   */
  @Test
  @Tag("soak")
  void largeShapesLoadIntoEvenSegmentsAndVerifyInAGigabyte() {
    restartMinions("1g");
    String wanted = Objects.requireNonNullElse(System.getenv("LAKESYNC_SHAPE"), "");
    ExecutorService threads = Executors.newFixedThreadPool(2);
    List<Future<?>> results =
        LARGE_SHAPES.stream()
            .filter(shape -> shape.name().contains(wanted))
            .<Future<?>>map(shape -> threads.submit(() -> assertLoadsEvenly(shape)))
            .toList();
    threads.shutdown();
    assertThat(results).as("shapes named like \"%s\"", wanted).isNotEmpty();
    assertAll(results.stream().<Executable>map(result -> result::get));
  }

  private void assertLoadsEvenly(TableShape shape) {
    LongSummaryStatistics rows = loadAndVerify(shape, Unchecked.get(shape::write));
    assertThat(rows.getCount()).as("%s", shape).isGreaterThan(1);
    assertThat(rows.getMax() - rows.getMin()).as("%s", shape).isLessThanOrEqualTo(1);
  }

  /** A seed's two lowest bits choose the builder and the sorting, and the rest is drawn from it. */
  private void loadRandomShapes(LongStream seeds, int bytes) throws IOException {
    restartMinions(SMALL_HEAP);
    for (long seed : seeds.toArray()) {
      SplittableRandom random = new SplittableRandom(seed);
      TableShape shape = TableShape.random(random, bytes);
      TableDefinition table =
          shape
              .write()
              .column("raw", "STRING")
              .set("lakesync.column.raw", "note")
              .configure("/tableIndexConfig", "{\"noDictionaryColumns\": [\"raw\"]}");
      if ((seed & 1) != 0) {
        needRowBuilder(table);
      }
      if ((seed & 2) != 0) {
        table.configure("/tableIndexConfig", "{\"sortedColumn\": [\"note\"]}");
      }
      if (random.nextInt(3) == 0) {
        table.configure(
            "/tableIndexConfig/segmentPartitionConfig/columnPartitionMap/id",
            "{\"functionName\": \"Murmur\", \"numPartitions\": %s}"
                .formatted(random.nextInt(2, 9)));
      }
      loadAndVerify(shape, table);
      String builder = (seed & 1) != 0 ? "row" : "columnar";
      assertThat(cluster.minions().log())
          .filteredOn(line -> line.contains(table.name() + "_OFFLINE: using the "))
          .isNotEmpty()
          .allMatch(line -> line.contains("using the " + builder + " builder"));
    }
  }

  /** Only the row builder makes a native text index. */
  private static void needRowBuilder(TableDefinition table) {
    table
        .column("label", "STRING")
        .configure(
            "",
            """
            {"ingestionConfig": {"transformConfigs": [
               {"columnName": "label", "transformFunction": "substr(note, 2, 5)"}]},
             "fieldConfigList": [{"name": "label", "encodingType": "DICTIONARY",
               "indexTypes": ["TEXT"], "properties": {"fstType": "native"}}]}
            """);
  }

  private void restartMinions(String heap) {
    cluster.minions().kill();
    cluster.minions().startWithHeap(heap);
  }

  /** Returns how many rows the segments have. */
  private LongSummaryStatistics loadAndVerify(TableShape shape, TableDefinition table) {
    // Summing 100 million ids on a busy core takes longer than a query may by default.
    table.configure("/query", "{\"timeoutMs\": 150000}");
    try (Mirror mirror = cluster.pinot().create(table)) {
      load(shape, mirror);
      assertThat(mirror.sync().checksum(List.of("id"))).isEqualTo(shape.checksum());
      if (shape.noteBytes() > 0) {
        assertThat(mirror.select("note", "WHERE id = " + (shape.rows() - 1)))
            .containsExactly(Json.of(List.of(shape.note(shape.rows() - 1))));
      }

      JsonNode begun = mirror.startVerification();
      String path =
          "/lakesync/tables/%s/verifications/%s".formatted(mirror.name(), begun.get("id").asText());
      await(() -> !cluster.pinot().get(path).get("state").asText().equals("RUNNING"));
      JsonNode report = cluster.pinot().get(path);
      assertThat(report.get("state").asText()).as("%s: %s", shape, report).isEqualTo("MATCH");

      LongSummaryStatistics rows =
          mirror.liveSegments().stream()
              .filter(segment -> !segment.endsWith("_head"))
              .map(segment -> "/segments/%s/%s/metadata".formatted(mirror.name(), segment))
              .mapToLong(
                  metadata -> cluster.pinot().get(metadata).get("segment.total.docs").asLong())
              .summaryStatistics();
      System.out.printf(
          "%s matches, in %s segments of %,d to %,d rows.%n",
          shape, rows.getCount(), rows.getMin(), rows.getMax());
      assertThat(rows.getMin()).isPositive();
      return rows;
    }
  }

  /** Loads one table at a time, from a single trigger even if it must be planned again. */
  private synchronized void load(TableShape shape, Mirror mirror) {
    mirror.trigger();
    await(
        () -> {
          JsonNode status = mirror.status();
          assertThat(status.at("/failure/message").asText()).as("%s", shape).isEmpty();
          return status.hasNonNull("snapshot");
        });
  }

  /** A large table takes longer than the harness's own waits allow. */
  private static void await(BooleanSupplier done) {
    long start = System.nanoTime();
    while (!done.getAsBoolean()) {
      assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(PATIENCE);
      Unchecked.run(() -> Thread.sleep(500));
    }
  }
}
