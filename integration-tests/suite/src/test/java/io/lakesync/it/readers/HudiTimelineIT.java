package io.lakesync.it.readers;

import static io.lakesync.it.sources.HudiSource.CLEAN_AND_ARCHIVE;
import static io.lakesync.it.sources.HudiSource.CONCURRENT;
import static io.lakesync.it.sources.HudiSource.COPY_ON_WRITE;
import static io.lakesync.it.sources.HudiSource.KEYED;
import static io.lakesync.it.sources.HudiSource.MERGE_ON_READ;
import static io.lakesync.it.sources.HudiSource.METADATA_TABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.HudiSource;
import io.lakesync.it.sources.LakeRows;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Spark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** A Hudi snapshot keeps its slices and rows, or fails, whatever becomes of the table. */
@ResourceLock(Locks.HUDI_SPARK)
class HudiTimelineIT {
  private static final String COLUMNS = "id BIGINT, ts BIGINT, region STRING";

  @Test
  void whatIsAppendedToALogChangesNoEarlierSlice() {
    HudiSource source = create(Spark.HUDI_0_15, MERGE_ON_READ).sql(write(20, 0, 2));
    Rows rows = source.rows();
    try (LakeTable table = source.open(Map.of())) {
      Snapshot snapshot = table.latest();
      List<Slice> slices = LakeRows.slices(table, snapshot);
      Runnable unchanged =
          () -> {
            assertThat(LakeRows.slices(table, snapshot)).hasSameElementsAs(slices);
            LakeRows.read(table, snapshot, slices, snapshot.columns()).assertEqualTo(rows);
          };

      source.sql(write(30, 0, 2));
      unchanged.run();
      source.suspendLastWrite();
      assertThat(table.latest()).isEqualTo(snapshot);
      unchanged.run();

      source.sql(write(40, 1, 2));
      assertThat(source.files()).anyMatch(file -> file.endsWith(".rollback"));
      unchanged.run();
      assertThat(LakeRows.slices(table, table.latest()))
          .filteredOn(slices::contains)
          .map(Slice::partition)
          .containsExactly("region=r0");

      source.with(CLEAN_AND_ARCHIVE, write(50, 1, 2)).with(CLEAN_AND_ARCHIVE, write(60, 1, 2));
      assertThat(source.commits()).noneMatch(file -> file.contains(snapshot.id()));
      assertThat(source.assertReadAsSparkDoes().column("ts")).doesNotContain(30L);
    }
  }

  @Test
  void aCleanedSnapshotFailsRatherThanMissAFileGroup() {
    HudiSource source =
        create(Spark.HUDI_0_15, COPY_ON_WRITE).sql(write(20, 1, 2), write(30, 1, 2));
    source.with(CLEAN_AND_ARCHIVE, write(40, 1, 2));
    try (LakeTable table = source.open(Map.of())) {
      Snapshot snapshot = table.latest();
      assertThat(source.commits()).as("the first write is archived").hasSizeLessThan(4);
      source.with(
          List.of(
              "hoodie.clean.automatic = true",
              "hoodie.cleaner.policy = KEEP_LATEST_FILE_VERSIONS",
              "hoodie.cleaner.fileversions.retained = 1"),
          write(50, 0, 1));
      assertThatThrownBy(() -> LakeRows.slices(table, snapshot))
          .hasMessageContainingAll("cleaner has removed", "snapshot " + snapshot.id());
    }
  }

  @Test
  void theMetadataTableOfHudi015TellsOfLostAndStrayFiles() throws IOException {
    lostAndStrayFiles(Spark.HUDI_0_15);
  }

  @Test
  void theMetadataTableOfHudi12TellsOfLostAndStrayFiles() throws IOException {
    lostAndStrayFiles(Spark.HUDI_1_2);
  }

  private static void lostAndStrayFiles(Spark spark) throws IOException {
    HudiSource source = HudiSource.local(spark).set(METADATA_TABLE);
    source
        .set(CLEAN_AND_ARCHIVE.toArray(String[]::new))
        .create(COLUMNS, "region", COPY_ON_WRITE, KEYED);
    String first = source.sql(write(10, 0, 4)).lastInstant();
    source.sql(write(20, 1, 2), write(30, 1, 2), write(40, 1, 2));
    assertThat(source.commits()).noneMatch(file -> file.contains(first));
    Rows rows = source.rows();
    Path old =
        source
            .folder()
            .resolve(
                source.files().stream()
                    .filter(file -> file.matches("region=r0/[^.].*parquet"))
                    .findFirst()
                    .orElseThrow());
    try (LakeTable table = source.open(Map.of())) {
      Files.copy(old, old.resolveSibling("stray-0_0-0-0_" + first + ".parquet"));
      LakeRows.latest(table).assertEqualTo(rows);
      Files.delete(old);
      assertThatThrownBy(() -> LakeRows.slices(table, table.latest()))
          .hasMessageContainingAll("missing", old.getFileName().toString());
    }
  }

  @Test
  void aWriteThatOutlastsACompactionIsKeptAlsoOnceArchived() {
    HudiSource source = create(Spark.HUDI_1_2, MERGE_ON_READ).set(CONCURRENT).sql(write(20, 0, 1));
    String slow = source.sql(write(30, 2, 3)).lastInstant();
    Runnable complete = source.suspendLastWrite();
    source.with(
        List.of("hoodie.compact.inline.max.delta.commits = 1"),
        "CALL run_compaction(op => 'scheduleAndExecute', table => '$t')");
    assertThat(source.commits()).last().asString().endsWith(".commit");
    complete.run();
    assertThat(source.assertReadAsSparkDoes().column("ts")).contains(20L, 30L);

    source.sql(write(40, 1, 2)).with(CLEAN_AND_ARCHIVE, write(50, 1, 2));
    assertThat(source.commits()).noneMatch(file -> file.contains(slow));
    assertThat(source.assertReadAsSparkDoes().column("ts")).contains(20L, 30L);
  }

  @Test
  void anUpgradeKeepsTheTableAndItsUntouchedSlices() {
    HudiSource old = create(Spark.HUDI_0_15, MERGE_ON_READ).sql(write(20, 1, 2));
    try (LakeTable table = old.open(Map.of())) {
      Snapshot before = table.latest();
      List<Slice> slices = LakeRows.slices(table, before);
      HudiSource upgraded =
          new HudiSource(Spark.HUDI_1_2, old.uri)
              .sql("CREATE TABLE $t USING hudi LOCATION '" + old.uri + "'", write(30, 3, 4));
      assertThat(upgraded.files()).anyMatch(file -> file.startsWith(".hoodie/timeline/"));
      assertThat(upgraded.assertReadAsSparkDoes().column("ts")).contains(10L, 20L, 30L);
      assertThat(table.latest().tableId()).isEqualTo(before.tableId());
      assertThat(LakeRows.slices(table, table.latest())).containsAnyElementsOf(slices);
    }
  }

  private static HudiSource create(Spark spark, String type) {
    return HudiSource.local(spark).create(COLUMNS, "region", type, KEYED).sql(write(10, 0, 4));
  }

  private static String write(int ts, int from, int to) {
    return "INSERT INTO $t SELECT id, %sL, 'r' || id %% 2 FROM range(%s, %s)"
        .formatted(ts, from, to);
  }
}
