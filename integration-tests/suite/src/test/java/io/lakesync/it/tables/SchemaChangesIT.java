package io.lakesync.it.tables;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.it.sources.HudiSource;
import io.lakesync.it.sources.IcebergSource;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.QueryWatcher;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.Spark;
import io.lakesync.testing.TableDefinition;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Either schema changes, while a thread queries the mirror. */
@ResourceLock(Locks.SHARED_CLUSTER)
class SchemaChangesIT {
  private static final String ROWS =
      "SELECT id, 1L AS ts, INT(id * 10) AS amount, 'n' || id AS note, 7 AS spare, INT(id % 3) AS"
          + " shard FROM range(9)";

  private static final String ADD_COLUMNS =
      "ALTER TABLE $T ADD COLUMNS (extra INT, weight DOUBLE, secret STRING)";

  private final Pinot pinot = Sandbox.shared().pinot();

  /**
   * A table of the rows, whose name in statements is {@code $T}.
   *
   * @param allowRenames gives its columns an identity besides their names
   */
  private record AlterableTable(
      String format,
      String uri,
      Consumer<String> sql,
      Function<String, Rows> query,
      Runnable allowRenames,
      String widening) {

    SchemaFollowingMirror follow(Pinot pinot) {
      return new SchemaFollowingMirror(pinot, format, uri, query);
    }

    Rows select(String columns) {
      return query.apply("SELECT " + columns + " FROM $T");
    }
  }

  @Test
  void delta() {
    String mapped =
        "TBLPROPERTIES (delta.columnMapping.mode = 'name', delta.minReaderVersion = 2,"
            + " delta.minWriterVersion = 5)";
    DeltaSource table = DeltaSource.local().create("PARTITIONED BY (shard)", ROWS);
    change(
        new AlterableTable(
            "delta",
            table.uri(),
            table::sql,
            table::query,
            () -> table.sql("ALTER TABLE $T SET " + mapped),
            "REPLACE TABLE $T USING delta PARTITIONED BY (shard) %s AS SELECT id, BIGINT(amount) AS amount, remark, extra, weight, secret, shard FROM $T"
                .formatted(mapped)));
  }

  @Test
  void hudi() {
    HudiSource table =
        HudiSource.local(Spark.HUDI_1_2)
            .create(
                "id BIGINT, ts BIGINT, amount INT, note STRING, spare INT, shard INT",
                "shard",
                HudiSource.COPY_ON_WRITE,
                HudiSource.KEYED)
            .sql("INSERT INTO $t " + ROWS);
    change(
        new AlterableTable(
            "hudi",
            table.uri,
            sql -> table.sql(sql.replace("$T", "$t")),
            sql -> table.query(sql.replace("$T", "$t")),
            () ->
                table
                    .set(
                        HudiSource.SCHEMA_ON_READ,
                        "spark.sql.parquet.enableVectorizedReader = false")
                    .sql("ALTER TABLE $t ADD COLUMNS (unused INT)"),
            "ALTER TABLE $T ALTER COLUMN amount TYPE BIGINT"));
  }

  @Test
  void aHudiTablesFirstAlterMayBeTheRename() {
    HudiSource table =
        HudiSource.local(Spark.HUDI_1_2)
            .set(HudiSource.BULK_INSERT)
            .create(
                "id BIGINT, ts BIGINT, note STRING, shard INT",
                "shard",
                HudiSource.COPY_ON_WRITE,
                HudiSource.KEYED)
            .sql("INSERT INTO $t VALUES (1, 1, 'kept', 0)");
    Rows rows = table.query("SELECT id, note FROM $t");
    try (Mirror mirror = pinot.create(TableDefinition.of("hudi", table.uri, rows.columns()))) {
      table.set(HudiSource.SCHEMA_ON_READ).sql("ALTER TABLE $t RENAME COLUMN note TO remark");
      mirror.sync().assertHolds(rows);
    }
  }

  @Test
  void iceberg() {
    IcebergSource table = IcebergSource.local().create("", ROWS);
    try (SchemaFollowingMirror follower =
        new SchemaFollowingMirror(pinot, "iceberg", table.uri(), table::query)) {
      table.sql(ADD_COLUMNS, "UPDATE $T SET extra = 1, weight = id / 4, secret = 's' WHERE id > 3");
      follower.assertFollows("id, amount, note, extra, weight");
      table.sql(
          "ALTER TABLE $T RENAME COLUMN note TO remark",
          "ALTER TABLE $T RENAME COLUMN secret TO hidden");
      follower.assertFollows("id, amount, remark AS note, extra, weight");
      table.sql(
          "ALTER TABLE $T ALTER COLUMN amount TYPE BIGINT",
          "ALTER TABLE $T ADD COLUMNS (`unit price` INT)",
          "UPDATE $T SET amount = 5000000000, `unit price` = 3 WHERE id = 1");
      follower.assertFollows(
          "id, amount, remark AS note, extra, weight, `unit price` AS unit_price");
      follower.assertStayedRight();
    }
  }

  @Test
  void initTiesNamesThatPinotRejectsToTheirSource() {
    DeltaSource source =
        DeltaSource.local()
            .create(
                "TBLPROPERTIES (delta.columnMapping.mode = 'name')",
                "SELECT 1 AS `unit price`, 'x' AS `a,b`, 2 AS `$docId`");
    // With no schedule, only the schema's update can start the run that takes the new row.
    assertThat(Cli.run(pinot, "init", source.uri(), "--name=odd_names", "--set=schedule=").exit())
        .isZero();
    try (Mirror mirror = pinot.mirror("odd_names")) {
      mirror
          .sync()
          .assertHolds(
              source.query(
                  "SELECT `unit price` AS unit_price, `a,b` AS a_b, `$docId` AS docId FROM $T"));
      source.sql(
          "ALTER TABLE $T ADD COLUMNS (`net price` INT)", "INSERT INTO $T VALUES (2, 'y', 3, 4)");
      assertThat(pinot.post("/lakesync/tables/odd_names/schema", "").get("changes")).hasSize(1);
      Rows all =
          source.query(
              "SELECT `unit price` AS unit_price, `a,b` AS a_b, `$docId` AS docId FROM $T");
      Eventually.holds("a run starts by itself", () -> mirror.count("docId > 0") == 2);
      mirror.assertHolds(all);
      assertThat(mirror.count("net_price = 4")).isOne();
    }
  }

  private void change(AlterableTable source) {
    Rows first = source.select("id, amount, note, spare");
    TableDefinition definition =
        TableDefinition.of(source.format, source.uri, first.columns())
            .set("lakesync.segment.targetSize", "1KB")
            .set("tableMaxNumTasks", "2");
    try (Mirror mirror = pinot.create(definition).sync();
        QueryWatcher watcher = mirror.watch("id", "amount");
        SchemaFollowingMirror follower = source.follow(pinot)) {
      watcher.allow(first);
      String firstSnapshot = mirror.status().get("snapshot").asText();
      assertThat(mirror.dataSegments()).hasSize(3);

      assertRebuildsNothing(mirror, () -> source.sql.accept(ADD_COLUMNS));
      mirror.edit(table -> table.set("lakesync.snapshot", firstSnapshot));
      source.sql.accept("UPDATE $T SET extra = INT(id + 1), amount = amount + 1 WHERE id > 0");
      watcher.allow(source.select("id, amount"));
      mirror.sync().assertHolds(first);
      mirror.edit(table -> table.entry().remove("lakesync.snapshot")).sync();

      source.allowRenames.run();
      String added = source.format.equals("hudi") ? "extra, weight, unused" : "extra, weight";
      follower.assertFollows("id, amount, note, " + added);
      Rows filled = backFill(source, mirror);

      assertRebuildsNothing(
          mirror, () -> source.sql.accept("ALTER TABLE $T RENAME COLUMN note TO remark"));
      assertThat(
              SchemaFollowingMirror.ask(mirror, "health?waitSeconds=120")
                  .get("notices")
                  .findValuesAsText("message"))
          .anyMatch(message -> message.contains("fills note from \"remark\""));
      follower.assertFollows("id, amount, remark AS note, " + added);

      source.sql.accept("ALTER TABLE $T DROP COLUMN spare");
      assertStops(
          mirror,
          filled,
          "no column \"spare\"",
          "Remove it from the Pinot schema",
          "lakesync.column.spare");
      assertThat(mirror.status().at("/failure/message").asText())
          .contains(PinotHome.given().isPresent() ? "force=true" : "DELETE /schemas")
          .doesNotContain(PinotHome.given().isPresent() ? "DELETE /schemas" : "force=true");
      replaceSchema(mirror, table -> table.without("spare"));
      Rows narrower = filled.keep(column -> !column.equals("spare"));
      mirror.sync().assertHolds(narrower);

      source.sql.accept(source.widening);
      assertStops(
          mirror, narrower, "\"amount\" is INT", "Declare it LONG", "lakesync update-schema");
      widenByCommand(mirror, narrower);
      source.sql.accept("UPDATE $T SET amount = 5000000000 WHERE id = 1");
      Rows last = source.select("id, amount, remark AS note, extra");
      watcher.allow(last);
      mirror.sync().assertHolds(last);
      watcher.assertSawOnlyWholeVersions();
      follower.assertFollows("id, amount, remark AS note, " + added);
      follower.assertStayedRight();
    }
  }

  /** The pause shows that the old segments stay readable under the wider type. */
  private void widenByCommand(Mirror mirror, Rows served) {
    String path = "/lakesync/tables/" + mirror.name();
    pinot.post(path + "/pause", "");
    assertThat(Cli.run(pinot, "update-schema", mirror.name(), "Amount").out())
        .contains("Widened amount from INT to LONG.", "lakesync resume")
        .doesNotContain("Added");
    mirror.assertHolds(served);
    SchemaFollowingMirror.assertMultiStageSums(mirror, served);
    pinot.post(path + "/resume", "");
    mirror.sync();
  }

  /** Until then Pinot fails a query on the new columns, finds no rows, or gives their defaults. */
  private static Rows backFill(AlterableTable source, Mirror mirror) {
    String derived =
        "{\"transformConfigs\": [{\"columnName\": \"next\", \"transformFunction\": \"plus(id,"
            + " 1)\"}]}";
    Rows filled = source.select("id, amount, note, spare, extra, id + 1 AS next");
    Rows defaults = source.select("id, 0 AS extra, 0 AS next");
    mirror.edit(
        table ->
            table
                .column("extra", "INT")
                .column("next", "LONG")
                .configure("/ingestionConfig", derived));
    try (QueryWatcher watcher = mirror.watch("extra", "next")) {
      List.of(filled, defaults, new Rows(List.of(), List.of())).forEach(watcher::allow);
      Eventually.holds(
          "the watcher has asked", () -> watcher.complete() + watcher.failures().size() > 0);
      mirror.sync().assertHolds(filled);
      Eventually.holds("the watcher has an answer", () -> watcher.complete() > 0);
      assertThat(watcher.wrong()).isEmpty();
    }
    return filled;
  }

  private static void assertRebuildsNothing(Mirror mirror, Runnable change) {
    Set<String> segments = mirror.dataSegments();
    change.run();
    assertThat(mirror.sync().dataSegments()).isEqualTo(segments);
  }

  private static void assertStops(Mirror mirror, Rows served, String... words) {
    assertThat(mirror.syncError()).contains(words);
    mirror.assertHolds(served);
  }

  /** In the way that the error describes. */
  private void replaceSchema(Mirror mirror, Consumer<TableDefinition> change) {
    String path = "/schemas/" + mirror.name();
    TableDefinition changed = new TableDefinition((ObjectNode) pinot.get(path), Json.object());
    change.accept(changed);
    if (PinotHome.given().isPresent()) {
      pinot.post("/schemas?force=true", changed.schema());
    } else {
      pinot.delete(path);
      pinot.post("/schemas", changed.schema());
    }
  }
}
