package io.lakesync.it.masks;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.clusters.MirrorInternals;
import io.lakesync.it.clusters.RestartableCluster;
import io.lakesync.it.clusters.ValueSearch;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DataFile;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.it.sources.HudiSource;
import io.lakesync.it.sources.IcebergSource;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.MaskedName;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Spark;
import io.lakesync.testing.TableDefinition;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Masks on a whole Pinot, from a commit in each format to the deletion of the base. */
@EnabledIf("io.lakesync.testing.PinotHome#sandboxHasMasks")
@ResourceLock(Locks.RESTARTABLE_CLUSTER)
class MasksIT {
  private static final String STAR_TREE =
      """
      {"starTreeIndexConfigs": [{"dimensionsSplitOrder": ["note"], "maxLeafRecords": 1,
        "functionColumnPairs": ["COUNT__*", "SUM__id", "SUM__amount"]}]}
      """;

  private final RestartableCluster cluster = RestartableCluster.shared();
  private final KernelTable table = new KernelTable();

  /** The first file is split into parts, and the three others are packed into one segment. */
  @Test
  void deltaEqualsSparkAfterEachChange() {
    DeltaSource source =
        DeltaSource.local()
            .with(
                "parquet.block.size",
                "8192",
                "CREATE TABLE $T USING delta TBLPROPERTIES (delta.enableDeletionVectors = true) AS "
                    + orders(0, 2500));
    source.sql(
        "INSERT INTO $T " + orders(2500, 2600),
        "INSERT INTO $T " + orders(2600, 2700),
        "INSERT INTO $T " + orders(2700, 2706));
    try (VariantMirrors mirrors =
        mirror("delta", source.uri(), what -> source.query("SELECT " + what + " FROM $T"))) {
      mirrors.followWithoutMasks("the first load");
      Mirror plain = mirrors.plain();
      assertThat(plain.segmentWhere("id = 0")).isNotEqualTo(plain.segmentWhere("id = 2499"));
      assertThat(plain.segmentWhere("id = 2500")).isEqualTo(plain.segmentWhere("id = 2700"));

      source.with(
          "spark.databricks.delta.delete.deletionVectors.persistent",
          "false",
          "DELETE FROM $T WHERE id = 2701");
      assertThat(source.files()).noneMatch(file -> file.contains("deletion_vector"));
      mirrors.followWithMasks("a file that leaves a packed segment");
      source.sql("DELETE FROM $T WHERE id % 97 = 0");
      mirrors.followWithMasks("DELETE");
      assertThat(MaskedName.among(List.of(plain.segmentWhere("id = 1")))).isNotEmpty();
      source.sql("UPDATE $T SET amount = 999 - amount WHERE id % 101 = 1");
      mirrors.followWithMasks("UPDATE");
      source.sql(merge(2490, 2505));
      mirrors.followWithMasks("MERGE");
      source.sql("RESTORE TABLE $T TO VERSION AS OF 5");
      mirrors.follow("RESTORE to the DELETE");
      source.sql("OPTIMIZE $T");
      mirrors.followWithoutMasks("OPTIMIZE");
    }
  }

  @Test
  void icebergEqualsSparkAfterEachChange() {
    IcebergSource source =
        IcebergSource.local()
            .create(
                "PARTITIONED BY (region) TBLPROPERTIES ('format-version' = 2, %s)"
                    .formatted(IcebergSource.MERGE_ON_READ),
                orders(0, 600));
    try (VariantMirrors mirrors =
        mirror("iceberg", source.uri(), what -> source.query("SELECT " + what + " FROM $T"))) {
      mirrors.followWithoutMasks("the first load");
      source.sql("DELETE FROM $T WHERE id % 53 = 0");
      mirrors.followWithMasks("position deletes");
      long beforeEqualityDeletes = source.load().currentSnapshot().snapshotId();
      IcebergSource.deleteByKey(source.load(), "north", 2, 4, 6, 8, 300);
      mirrors.followWithMasks("equality deletes");
      source.sql("ALTER TABLE $T SET TBLPROPERTIES ('format-version' = 3)", merge(590, 605));
      assertThat(source.query("SELECT * FROM $T.delete_files WHERE file_format = 'PUFFIN'").size())
          .isPositive();
      mirrors.followWithMasks("deletion vectors");
      source.call("rollback_to_snapshot", "snapshot_id => " + beforeEqualityDeletes + "L");
      mirrors.follow("a rollback");
    }
  }

  @Test
  void hudiEqualsSparkAfterEachChange() {
    HudiSource source =
        HudiSource.local(Spark.HUDI_1_2)
            .create(
                "id BIGINT, amount BIGINT, weight BIGINT, tag STRING, ts BIGINT, region STRING",
                "region",
                HudiSource.MERGE_ON_READ,
                HudiSource.KEYED)
            .with(List.of(HudiSource.BULK_INSERT), "INSERT INTO $t " + orders(0, 600));
    try (VariantMirrors mirrors =
        mirror("hudi", source.uri, what -> source.query("SELECT " + what + " FROM $t"))) {
      mirrors.followWithoutMasks("the first load");
      source.sql(
          "INSERT INTO $t SELECT id, 999 - amount, weight, tag, ts + 1, region FROM (%s)"
              .formatted(orders(100, 115)));
      mirrors.followWithMasks("upserts");
      source.sql("DELETE FROM $t WHERE id % 53 = 0");
      mirrors.followWithMasks("deletes");
      source.sql(
          "CALL rollback_to_instant(table => '$t', instant_time => '%s')"
              .formatted(source.lastInstant()));
      mirrors.follow("a rollback");
      source
          .set("hoodie.compact.inline.max.delta.commits = 1")
          .sql(
              "CALL run_compaction(op => 'schedule', table => '$t')",
              "CALL run_compaction(op => 'run', table => '$t')");
      mirrors.followWithoutMasks("compaction");
    }
  }

  @Test
  void switchingMasksOffRebuildsTheMaskedSegments() {
    assertRebuildsMaskedSegments(definition -> definition.set("lakesync.masks", "false"));
  }

  @Test
  void aStarTreeRebuildsTheMaskedSegments() {
    assertRebuildsMaskedSegments(
        definition -> definition.configure("/tableIndexConfig", STAR_TREE));
  }

  @Test
  void aRowThatTheBaseLacksReturnsAfterASingleTrigger() {
    DataFile whole = table.write(100);
    table.commit(List.of(whole.without(7)), List.of());
    try (Mirror mirror = cluster.pinot().create(table.definition()).sync()) {
      maskRow(mirror, 8);
      new MirrorInternals(mirror).awaitJobs();

      table.commit(List.of(whole.without(9)), table.files());
      mirror.trigger();
      Eventually.holds("queries see the restored rows", () -> isCurrent(mirror));
      mirror.assertVerifies();
    }
  }

  @Test
  void aMaskedValueIsErasedWithNoFurtherCommitOrTrigger() {
    String value = "erase-me-" + UUID.randomUUID();
    table.commit(List.of(table.write(100, id -> id == 50 ? value : "note " + id)), List.of());
    TableDefinition definition =
        table.definition().column("note", "STRING").set("lakesync.eraseWithin", "10s");
    try (Mirror mirror = cluster.pinot().create(definition).sync()) {
      maskRow(mirror, 50);
      assertThat(ValueSearch.filesHolding(cluster.dir(), value))
          .anyMatch(path -> path.startsWith("deep.store"))
          .anyMatch(path -> path.startsWith("core/server-1"));

      MirrorInternals internals = new MirrorInternals(mirror);
      Eventually.holds(
          "the mask is compacted and cleaned up after",
          () -> mirror.maskedSegments().isEmpty() && internals.lineage().isEmpty());
      assertThat(ValueSearch.filesHolding(cluster.dir(), value)).isEmpty();
      assertThat(internals.unreferenced(cluster.dir())).isEmpty();
      assertThat(isCurrent(mirror)).isTrue();
    }
  }

  @Test
  void droppingTheTableLeavesNoBaseOrRowMap() {
    table.append(1, 100);
    MirrorInternals internals;
    String base;
    try (Mirror mirror = cluster.pinot().create(table.definition()).sync()) {
      internals = new MirrorInternals(mirror);
      base = maskRow(mirror, 1).base();
      Eventually.holds("the base leaves the servers", () -> !internals.assigned().contains(base));
      assertThat(internals.deepStoreFiles(cluster.dir())).contains(base, base + ".rows");
    }
    Eventually.holds(
        "the table's files leave the deep store",
        () -> internals.deepStoreFiles(cluster.dir()).isEmpty());
  }

  private void assertRebuildsMaskedSegments(Consumer<TableDefinition> edit) {
    table.append(1, 100);
    try (Mirror mirror =
        cluster.pinot().create(table.definition().column("note", "STRING")).sync()) {
      maskRow(mirror, 1);

      assertThat(mirror.edit(edit).sync().maskedSegments()).isEmpty();
      assertThat(isCurrent(mirror)).isTrue();

      deleteRow(2);
      assertThat(mirror.sync().maskedSegments()).isEmpty();
      assertThat(isCurrent(mirror)).isTrue();
    }
  }

  /** Deletes a row of the table's one file, and returns the masked segment that hides it. */
  private MaskedName maskRow(Mirror mirror, int position) {
    deleteRow(position);
    List<MaskedName> masked = mirror.sync().maskedSegments();
    assertThat(masked).hasSize(1);
    assertThat(isCurrent(mirror)).isTrue();
    return masked.get(0);
  }

  private void deleteRow(int position) {
    table.commit(List.of(table.files().get(0).without(position)), table.files());
  }

  private boolean isCurrent(Mirror mirror) {
    return mirror.checksum(KernelTable.SUMMED).equals(table.checksum());
  }

  private VariantMirrors mirror(String format, String uri, Function<String, Rows> spark) {
    return new VariantMirrors(cluster.pinot(), format, uri, spark);
  }

  /** Rows for one file in each partition, whose amounts are in another order than their ids. */
  private static String orders(int from, int to) {
    return """
    SELECT id, id * 7919 %% 1000 AS amount, IF(id %% 5 = 0, NULL, id * 3) AS weight,
      't' || id %% 7 AS tag, 1L AS ts, IF(id %% 2 = 0, 'north', 'south') AS region
    FROM range(%s, %s, 1, 1)
    """
        .formatted(from, to);
  }

  private static String merge(int from, int to) {
    return """
    MERGE INTO $T t USING (%s) s ON t.id = s.id
    WHEN MATCHED AND s.id %% 3 = 0 THEN DELETE
    WHEN MATCHED THEN UPDATE SET amount = 999 - s.amount, weight = NULL
    WHEN NOT MATCHED THEN INSERT *
    """
        .formatted(orders(from, to));
  }
}
