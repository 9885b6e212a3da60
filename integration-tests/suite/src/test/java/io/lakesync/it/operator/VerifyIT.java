package io.lakesync.it.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DataFile;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.it.sources.HudiSource;
import io.lakesync.it.sources.IcebergSource;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.QueryWatcher;
import io.lakesync.testing.Rows;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.Spark;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** {@code lakesync verify} and its endpoints, on segments that are damaged under a server. */
@ResourceLock(Locks.SHARED_CLUSTER)
class VerifyIT {
  /** Only one row has it, and it is the greatest amount, so one more keeps a dictionary sorted. */
  private static final long MARKED = 987_654_321_000L;

  private static final String ROWS =
      "SELECT id, CASE id WHEN 2 THEN NULL WHEN 5 THEN 987654321000L ELSE id * 10 END AS amount,"
          + " map('z', id, 'k', 1, 'a', 2) AS tags, CAST(id / 4 AS DECIMAL(9,2)) AS price,"
          + " IF(id = 1, NULL, TIMESTAMP'2024-03-10 02:30:00.123') AS moment, 0L AS ts,"
          + " 'r' || id % 3 AS region FROM range(9)";

  private final Pinot pinot = Sandbox.shared().pinot();

  @Test
  void aChangedValueOfADeltaMirrorIsNamedAndMended() {
    DeltaSource source =
        DeltaSource.local()
            .create(
                "PARTITIONED BY (region) TBLPROPERTIES (delta.enableDeletionVectors = true)", ROWS)
            .sql("DELETE FROM $T WHERE id = 8");
    Rows rows = source.rows();
    assertNamedAndMended(source.definition(rows), rows);
  }

  @Test
  void aChangedValueOfAHudiMirrorIsNamedAndMended() {
    HudiSource source =
        HudiSource.local(Spark.HUDI_1_2)
            .create(
                "id LONG, amount LONG, tags MAP<STRING, LONG>, price DECIMAL(9,2),"
                    + " moment TIMESTAMP, ts LONG, region STRING",
                "region",
                HudiSource.MERGE_ON_READ,
                HudiSource.KEYED)
            .sql("INSERT INTO $t " + ROWS, "UPDATE $t SET price = 7.25 WHERE id = 8");
    Rows rows = source.rows().keep(name -> !name.startsWith("_hoodie"));
    assertNamedAndMended(TableDefinition.of("hudi", source.uri, rows.columns()), rows);
  }

  @Test
  void aChangedValueOfAnIcebergMirrorIsNamedAndMended() {
    IcebergSource source =
        IcebergSource.local()
            .create(
                "PARTITIONED BY (region) TBLPROPERTIES (" + IcebergSource.MERGE_ON_READ + ")", ROWS)
            .sql("DELETE FROM $T WHERE id = 8");
    Rows rows = source.rows();
    assertNamedAndMended(source.definition(rows), rows);
  }

  private void assertNamedAndMended(TableDefinition definition, Rows rows) {
    definition.set("lakesync.segment.targetSize", "1KB").set("tableMaxNumTasks", "2");
    try (Mirror mirror = pinot.create(definition).sync();
        QueryWatcher watcher = mirror.watch("id", "amount")) {
      watcher.allow(rows);
      watcher.allow(withOneMore(rows));
      JsonNode sound = verify(mirror);
      assertThat(sound.get("state").asText()).as("%s", sound).isEqualTo("MATCH");
      assertThat(sound.get("rows").asInt()).isEqualTo(rows.size());

      Set<String> before = mirror.dataSegments();
      String damaged = damage(mirror, MARKED);
      ChildProcess.Outcome found = Cli.run(pinot, "verify", mirror.name());
      assertThat(found.exit()).as(found.err()).isOne();
      assertThat(found.out().lines().filter(line -> line.contains("lakesync_")))
          .singleElement()
          .asString()
          .startsWith(damaged + " on Server_")
          .endsWith("column \"amount\".");

      ChildProcess.Outcome mended = Cli.run(pinot, "verify", mirror.name(), "--repair", "--json");
      assertThat(mended.exit()).as("%s", mended).isZero();
      JsonNode result = Json.parse(mended.out());
      assertThat(result.at("/repaired/findings/0/segments/0").asText()).isEqualTo(damaged);
      assertThat(result.at("/verification/state").asText()).isEqualTo("MATCH");
      assertThat(gone(before, mirror)).containsExactly(damaged);
      assertThat(before).hasSizeGreaterThan(2);
      mirror.assertHolds(rows);
      watcher.assertSawOnlyWholeVersions();
    }
  }

  @Test
  void onePartOfASplitFileAndALostSegmentAreFoundAtTheMirroredSnapshot() {
    KernelTable table = new KernelTable();
    DataFile large = table.write(900, id -> "", CompressionCodecName.UNCOMPRESSED, 4096);
    table.commit(List.of(large.withoutEvery(7)), List.of());
    table.append(3, 2);
    TableDefinition definition = table.definition().set("lakesync.segment.targetSize", "6KB");
    try (Mirror mirror = pinot.create(definition)) {
      assertThatThrownBy(() -> verify(mirror)).hasMessageContaining("no snapshot yet");
      Set<String> before = mirror.syncUntilIdle().dataSegments();
      table.append(1, 5);
      JsonNode sound = verify(mirror);
      assertThat(sound.get("state").asText()).as("%s", sound).isEqualTo("MATCH");
      assertThat(sound.get("snapshot").asText()).isEqualTo("2");
      assertThatThrownBy(() -> repair(mirror, sound)).hasMessageContaining("with a difference");

      long greatest = mirror.select("MAX(amount)", "WHERE id < 900").get(0).get(0).asLong();
      String damaged = damage(mirror, greatest);
      String lost = mirror.select("$segmentName", "WHERE id = 900").get(0).get(0).asText();
      pinot.delete("/segments/" + mirror.name() + "_OFFLINE/" + lost);
      JsonNode report = verify(mirror);
      assertThat(report.get("findings").valueStream())
          .map(finding -> finding.get("kind").asText() + finding.get("segments"))
          .containsExactly("MISSING[]", "DIFFERS[\"" + damaged + "\"]");

      repair(mirror, report);
      JsonNode health = pinot.get("/lakesync/tables/" + mirror.name() + "/health");
      assertThat(health.findValuesAsText("cause")).contains("AWAITING_REPAIR");
      assertThat(mirror.sync().checksum(KernelTable.SUMMED)).isEqualTo(table.checksum());
      assertThat(gone(before, mirror)).containsExactlyInAnyOrder(damaged, lost);
      assertThat(before).hasSizeGreaterThan(3);

      String ledger = "/LakeSyncSandbox/PROPERTYSTORE/LAKESYNC/" + mirror.name() + "_OFFLINE";
      assertThat(
              pinot
                  .get("/zk/ls?path=" + ledger + "/verifications/" + sound.get("id").asText())
                  .toString())
          .contains("result0")
          .doesNotContain("share");

      // Nobody has asked about this one since 1970.
      for (String node : List.of("/verifications/1000-old", "/verifications/1000-old/share0_0")) {
        pinot.put("/zk/put?path=" + ledger + node, "{\"id\": \"lakesync\"}");
      }
      Eventually.holds(
          "the old verification and the repair are forgotten",
          () ->
              pinot.get("/zk/ls?path=" + ledger + "/verifications").size() == 2
                  && pinot.get("/zk/ls?path=" + ledger + "/repairs").isEmpty());
    }
  }

  @Test
  void aFilteredAndTransformedMirrorMatches() {
    KernelTable table = new KernelTable();
    table.append(3, 10);
    TableDefinition definition =
        table
            .definition()
            .column("twice", "LONG")
            .set("lakesync.filter", "id >= 5 AND current_date > DATE '2020-01-01'")
            .configure(
                "/ingestionConfig",
                """
                {"filterConfig": {"filterFunction": "id = 20"},
                 "transformConfigs": [{"columnName": "twice", "transformFunction": "times(id, 2)"}]}
                """);
    try (Mirror mirror = pinot.create(definition).sync()) {
      JsonNode report = verify(mirror);
      assertThat(report.get("state").asText()).as("%s", report).isEqualTo("MATCH");
      assertThat(report.get("rows").asInt()).isEqualTo(24);
      assertThat(pinot.get("/swagger.json").get("paths").fieldNames())
          .toIterable()
          .filteredOn(path -> path.contains("/verifications"))
          .hasSize(3);
    }
  }

  @Test
  void whatCannotBeComparedIsNeverAMatch() throws Exception {
    KernelTable table = new KernelTable();
    DataFile file = table.append(1, 5).get(0);
    try (Mirror mirror = pinot.create(table.definition()).sync()) {
      Files.delete(table.path(file));
      ChildProcess.Outcome vacuumed = Cli.run(pinot, "verify", mirror.name(), "--repair");
      assertThat(vacuumed.exit()).isOne();
      assertThat(vacuumed.out())
          .contains("Could not check it", file.name(), "could not establish")
          .doesNotContain("rebuilding");
      assertThat(mirror.status().get("failure").isNull()).isTrue();

      pinot.put("/tasks/LakeSyncVerification/stop", "");
      JsonNode waiting = mirror.startVerification();
      mirror.edit(definition -> definition.source("uri", "/elsewhere"));
      pinot.put("/tasks/LakeSyncVerification/resume", "");
      assertThat(mirror.awaitVerification(waiting).toString())
          .contains("INCONCLUSIVE", "URI changed");
      assertThatThrownBy(() -> verify(mirror)).hasMessageContaining("Could not check snapshot 1");

      String uri = table.path(file).getParent().toString();
      mirror.edit(definition -> definition.source("uri", uri).column("note", "STRING"));
      assertThatThrownBy(() -> verify(mirror)).hasMessageContaining("changed since the mirror");
      assertThatThrownBy(() -> pinot.get(path(mirror) + "/1-none"))
          .hasMessageContaining("no such verification");
    }
  }

  @Test
  void aSwapCommitsWhileEveryMinionVerifies() {
    KernelTable table = new KernelTable();
    List<DataFile> files = table.append(4, 100);
    String uri = table.copyTo(S3Server.shared().newBucket() + "/orders");
    try (S3Front front = S3Server.shared().front();
        Mirror mirror = pinot.create(onS3(table, uri, front)).sync()) {
      JsonNode begun;
      JsonNode later;
      try (S3Front.Injection held =
          front.inject(S3Front.Fault.HANG, 2, request -> request.key().endsWith(".parquet"))) {
        begun = mirror.startVerification();
        Eventually.holds("both minions read", () -> held.hits() == 2);
        assertThat(mirror.startVerification().get("id")).isEqualTo(begun.get("id"));

        Set<String> before = mirror.dataSegments();
        table.commit(List.of(table.write(3)), files);
        table.copyTo(uri);
        assertThat(mirror.sync().checksum(KernelTable.SUMMED)).isEqualTo(table.checksum());
        later = mirror.startVerification();
        assertThat(later.get("snapshot").asText()).isEqualTo("2");
        before.forEach(name -> pinot.delete("/segments/" + mirror.name() + "_OFFLINE/" + name));
        Eventually.holds(
            "the server has let go of them",
            () -> before.stream().noneMatch(name -> Files.exists(onServer(mirror, name))));
      }
      JsonNode report = mirror.awaitVerification(begun);
      assertThat(report.get("state").asText()).isEqualTo("INCONCLUSIVE");
      assertThat(report.get("findings").findValuesAsText("message"))
          .hasSize(2)
          .allMatch(message -> message.contains("a swap replaced it"));
      assertThat(mirror.awaitVerification(later).get("state").asText()).isEqualTo("MATCH");
    }
  }

  /** A segment for each file, and a task for each minion. */
  private static TableDefinition onS3(KernelTable table, String uri, S3Front front) {
    return table
        .definition(uri)
        .s3(front, S3Server.READER)
        .set("lakesync.segment.targetSize", "3KB")
        .set("tableMaxNumTasks", "2");
  }

  private static JsonNode verify(Mirror mirror) {
    return mirror.awaitVerification(mirror.startVerification());
  }

  private static void repair(Mirror mirror, JsonNode report) {
    mirror.pinot().post(path(mirror) + "/" + report.get("id").asText() + "/repair", "");
  }

  private static String path(Mirror mirror) {
    return "/lakesync/tables/" + mirror.name() + "/verifications";
  }

  /**
   * Adds one to an amount in the file that the server has mapped, so that queries see it and the
   * deep store does not. Returns the segment.
   */
  private static String damage(Mirror mirror, long amount) {
    String segment =
        mirror.select("$segmentName", "WHERE amount = " + amount).get(0).get(0).asText();
    Path file = onServer(mirror, segment).resolve("v3/columns.psf");
    Unchecked.run(
        () -> {
          int place = latin(Files.readAllBytes(file)).indexOf(latin(bytes(amount).array()));
          try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.write(bytes(amount + 1), place);
          }
        });
    assertThat(mirror.count("amount + 0 = " + (amount + 1))).isOne();
    return segment;
  }

  private static Path onServer(Mirror mirror, String segment) {
    return Sandbox.shared()
        .log()
        .resolveSibling("server-1/index/" + mirror.name() + "_OFFLINE/" + segment);
  }

  private static ByteBuffer bytes(long value) {
    return ByteBuffer.allocate(Long.BYTES).putLong(0, value);
  }

  private static String latin(byte[] bytes) {
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  private static Rows withOneMore(Rows rows) {
    Rows changed = rows.keep(name -> true);
    changed.values().forEach(row -> row.replace("amount", MARKED, MARKED + 1));
    return changed;
  }

  private static Set<String> gone(Set<String> before, Mirror mirror) {
    Set<String> gone = new HashSet<>(before);
    gone.removeAll(mirror.dataSegments());
    return gone;
  }
}
