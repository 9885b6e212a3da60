package io.lakesync.it.formats;

import static io.lakesync.it.sources.IcebergSource.MERGE_ON_READ;
import static io.lakesync.it.sources.IcebergSource.orders;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.IcebergSource;
import io.lakesync.it.sources.LogTailCheck;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.MaskedName;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.QueryWatcher;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ResourceLock(Locks.SHARED_CLUSTER)
class IcebergHistoryIT {
  private static final String FILTER = "id >= 20 AND area <> 'south'";

  private final Pinot pinot = Sandbox.shared().pinot();
  private final IcebergSource source = IcebergSource.local();
  private final List<MaskedName> masked = new ArrayList<>();
  private final LogTailCheck tail = new LogTailCheck();
  private final List<String> toldByTail = new ArrayList<>();
  private Mirror mirror;
  private QueryWatcher watcher;

  /** What Pinot has, in Spark's words. */
  private String mirrored = "SELECT id, amount, region FROM $T";

  /** One table goes from format version 1 to 3. Most changes touch several segments. */
  @Test
  void pinotEqualsSparkAfterEveryKindOfChangeAndNoQuerySeesAnythingBetween() {
    source.sql(
        "CREATE TABLE $T (id long, amount int, region string) USING iceberg"
            + " PARTITIONED BY (region) TBLPROPERTIES ('format-version' = 1)");
    Rows none = source.rows();
    TableDefinition definition =
        source
            .definition(none)
            .column("amount", "LONG")
            .set("tableMaxNumTasks", "2")
            .set("lakesync.segment.targetSize", "1KB");
    try (Mirror created = pinot.create(definition).sync();
        QueryWatcher watching = created.watch("id", "amount")) {
      mirror = created;
      watcher = watching;
      watcher.allow(none);
      inVersion1();
      inVersion2();
      inVersion3();
      alongRefs();
      assertThat(toldByTail)
          .contains("position and equality deletes", "deletion vectors", "a rollback")
          .doesNotContain("drop and create");
      watcher.assertSawOnlyWholeVersions();
      assertThat(masked.isEmpty()).as("no mask was used").isNotEqualTo(PinotHome.sandboxHasMasks());
    }
  }

  private void inVersion1() {
    source.sql("INSERT INTO $T " + orders(0, 20));
    follow("the first snapshot");
    assertThat(mirror.dataSegments()).hasSizeGreaterThan(1);

    String plain = "file:" + Checkout.folder("plain");
    source.sql(
        "UPDATE $T SET amount = amount + 1000 WHERE id % 3 = 0",
        "CREATE TABLE plain_orders USING parquet PARTITIONED BY (region) LOCATION '%s' AS %s"
            .formatted(plain, orders(20, 26)));
    source.call("add_files", "source_table => '`parquet`.`" + plain + "`'");
    follow("a rewrite, and files with no field ids");
  }

  private void inVersion2() {
    source.sql(
        "ALTER TABLE $T SET TBLPROPERTIES ('format-version' = 2, "
            + MERGE_ON_READ
            + ", 'write.delete.granularity' = 'partition')",
        "DELETE FROM $T WHERE id IN (1, 2, 21, 22)");
    IcebergSource.deleteByKey(source.load(), "north", 4, 24, 7);
    source.sql("INSERT INTO $T " + orders(4, 5));
    follow("position and equality deletes");
    assertThat(source.query("SELECT DISTINCT content FROM $T.delete_files").size()).isEqualTo(2);

    source.sql(
        "ALTER TABLE $T SET TBLPROPERTIES ('write.format.default' = 'avro')",
        "ALTER TABLE $T ADD PARTITION FIELD bucket(2, id)",
        merge(24, 30),
        "ALTER TABLE $T SET TBLPROPERTIES ('write.format.default' = 'orc')",
        "ALTER TABLE $T DROP PARTITION FIELD region",
        merge(28, 34),
        "ALTER TABLE $T SET TBLPROPERTIES ('write.format.default' = 'parquet')");
    assertThat(ask("health?waitSeconds=120").at("/lag/commits").asInt()).isEqualTo(2);
    JsonNode plan = ask("plan");
    follow("Avro and ORC, under new partitionings");
    assertThat(mirror.status().get("snapshot")).isEqualTo(plan.get("snapshot"));
    assertThat(mirror.liveSegments())
        .as("the plan's segments and a head")
        .hasSize(
            1
                + plan.at("/keep/names").size()
                + plan.at("/mask/names").size()
                + plan.at("/build/segments").asInt());

    source.sql(
        "ALTER TABLE $T ALTER COLUMN amount TYPE long",
        "ALTER TABLE $T RENAME COLUMN region TO area");
    mirror.edit(table -> table.set("lakesync.column.region", "area"));
    mirrored = "SELECT id, amount, area AS region FROM $T";
    follow("a promotion and a rename, with no new snapshot");
    assertThat(ask("health?waitSeconds=120").get("state").asText()).isEqualTo("CURRENT");
    mirror.assertVerifies();
  }

  private void inVersion3() {
    long before = source.load().currentSnapshot().snapshotId();
    source.sql(
        "ALTER TABLE $T SET TBLPROPERTIES ('format-version' = 3)",
        "DELETE FROM $T WHERE id IN (8, 9, 23, 31)");
    follow("deletion vectors");
    assertThat(source.query("SELECT * FROM $T.delete_files WHERE file_format = 'PUFFIN'").size())
        .isPositive();

    mirror.assertVerifies();

    source.call("rollback_to_snapshot", "snapshot_id => " + before + "L");
    follow("a rollback");

    source.call("rewrite_data_files", "options => map('rewrite-all', 'true')");
    source.call("expire_snapshots", "older_than => TIMESTAMP'2100-01-01 00:00:00'");
    source.load().updateSchema().addColumn("rank", Types.IntegerType.get(), Literal.of(5)).commit();
    source.sql("INSERT INTO $T VALUES (40, 1, 'west', NULL), (41, 2, 'west', 6)");
    mirror.edit(table -> table.column("rank", "INT"));
    mirrored = "SELECT id, amount, area AS region, rank FROM $T";
    follow("compaction, expiry and a column with a default");
    assertThat(mirror.count("rank = 5")).isGreaterThan(20);
  }

  private void alongRefs() {
    long main = source.load().currentSnapshot().snapshotId();
    String all = mirrored;
    source.sql(
        "ALTER TABLE $T CREATE BRANCH audit",
        "DELETE FROM $T.branch_audit WHERE id < 12",
        "DELETE FROM $T WHERE id > 12");
    mirrored = all + " VERSION AS OF 'audit'";
    follow("a branch", table -> table.source("ref", "audit"));

    mirrored = all + " VERSION AS OF " + main + " WHERE " + FILTER;
    follow(
        "a pinned snapshot, with a filter",
        table -> table.set("lakesync.snapshot", "" + main).set("lakesync.filter", FILTER));
    assertThat(mirror.status().get("snapshot").asText()).isEqualTo("" + main);

    source
        .sql("DROP TABLE $T")
        .create("", "SELECT *, region AS area, 1 AS rank FROM (" + orders(300, 309) + ")");
    mirrored = all;
    follow(
        "drop and create",
        table -> table.set("lakesync.snapshot", "").set("lakesync.filter", "").source("ref", ""));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void aDeleteFileReplacesOnlyTheSegmentsWhoseRowsItCanAffect(int version) {
    source
        .create(
            "PARTITIONED BY (region) TBLPROPERTIES ('format-version' = %s, %s)"
                .formatted(version, MERGE_ON_READ),
            orders(0, 10))
        .sql("INSERT INTO $T " + orders(10, 20));
    // With masks, a segment this small would be compacted at the next run.
    TableDefinition definition =
        source
            .definition(source.rows())
            .set("lakesync.segment.targetSize", "1KB")
            .set("lakesync.masks", "false");
    try (Mirror created = pinot.create(definition).sync()) {
      mirror = created;
      assertThat(mirror.dataSegments()).hasSize(4);
      assertReplacesOnlyTheSegmentOf(3, () -> source.sql("DELETE FROM $T WHERE id = 3"));
      assertReplacesOnlyTheSegmentOf(
          12, () -> IcebergSource.deleteByKey(source.load(), "north", 12));
    }
  }

  private void assertReplacesOnlyTheSegmentOf(long id, Runnable delete) {
    Set<String> others = new HashSet<>(mirror.dataSegments());
    others.remove(mirror.segmentWhere("id = " + id));
    delete.run();
    mirror.sync().assertHolds(source.rows());
    assertThat(mirror.count("id = " + id)).isZero();
    assertThat(mirror.dataSegments()).hasSize(4).containsAll(others);
  }

  private JsonNode ask(String endpoint) {
    return pinot.get("/lakesync/tables/" + mirror.name() + "/" + endpoint);
  }

  private void follow(String change, Consumer<TableDefinition> edit) {
    mirror.edit(edit);
    follow(change);
  }

  private void follow(String change) {
    if (tail.follow("iceberg", source.uri())) {
      toldByTail.add(change);
    }
    Rows expected = source.query(mirrored);
    watcher.allow(expected);
    masked.addAll(mirror.sync().maskedSegments());
    assertThat(mirror.rows(expected.columns())).as(change).isEqualTo(expected);
  }

  private static String merge(int from, int to) {
    return "MERGE INTO $T t USING ("
        + orders(from, to)
        + ") s ON t.id = s.id"
        + " WHEN MATCHED THEN UPDATE SET amount = s.id WHEN NOT MATCHED THEN INSERT *";
  }
}
