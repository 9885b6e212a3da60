package io.lakesync.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.it.clusters.SecuredCluster;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.QueryWatcher;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Mirrors under a current controller. What needs a current broker or minion needs PINOT_HOME. */
@ResourceLock(Locks.SECURED_CLUSTERS)
class CurrentPinotIT {
  private static DeltaSource orders;
  private static Rows rows;

  private final SecuredCluster cluster = SecuredCluster.CURRENT;
  private final Pinot pinot = cluster.pinot();

  @BeforeAll
  static void writeSource() {
    orders = DeltaSource.local().create(DeltaSource.ORDERS);
    rows = orders.rows();
  }

  @Test
  void queriesSeeOnlyWholeVersionsOfAHistory() {
    DeltaSource source = DeltaSource.local().create("PARTITIONED BY (region)", DeltaSource.ORDERS);
    TableDefinition definition =
        source
            .definition(rows)
            .set("tableMaxNumTasks", "2")
            .set("lakesync.segment.targetSize", "1KB");
    try (Mirror mirror = pinot.create(definition).sync();
        QueryWatcher watcher = mirror.watch("id", "amount")) {
      watcher.allow(rows);
      for (String change :
          List.of(
              "INSERT INTO $T VALUES (8, 80, 'east')",
              "UPDATE $T SET amount = amount + 1",
              "DELETE FROM $T WHERE id % 2 = 0",
              "DELETE FROM $T")) {
        Rows version = source.sql(change).rows();
        watcher.allow(version);
        mirror.sync().assertHolds(version);
      }
      watcher.assertSawOnlyWholeVersions();
      assertThat(mirror.trigger()).isEmpty();
      assertThat(
              pinot
                  .get("/tables/" + mirror.name())
                  .at("/OFFLINE/tableIndexConfig/nullHandlingEnabled")
                  .asBoolean())
          .isTrue();
    }
  }

  @Test
  void aScheduleRebuildsADeletedSegmentAndReplacedOnesLeaveNoCopy() {
    pinot.post("/cluster/configs", Json.of(Map.of("lakesync.graceSeconds", "1")));
    try (Mirror mirror = pinot.create(orders.definition(rows).set("schedule", "* * * * * ?"))) {
      Eventually.holds(
          "the schedule has synced it", () -> mirror.status().get("currentAsOf").asLong() > 0);
      Set<String> first = mirror.liveSegments();
      String victim = mirror.dataSegments().iterator().next();
      pinot.delete("/segments/%s_OFFLINE/%s?retention=0d".formatted(mirror.name(), victim));
      Eventually.holds(
          "it is whole again",
          () ->
              mirror.liveSegments().size() == first.size()
                  && !mirror.liveSegments().contains(victim));
      pinot.get(
          "/periodictask/run?taskname=RetentionManager&tableName=%s&type=OFFLINE"
              .formatted(mirror.name()));
      mirror.sync().assertHolds(rows);
      Eventually.holds(
          "only live files are left", () -> deepStoreFiles(mirror).equals(mirror.liveSegments()));
    } finally {
      pinot.delete("/cluster/configs/lakesync.graceSeconds");
    }
  }

  @Test
  void aSchemaGetsColumnBasedNullHandlingWheneverItLacksItAndNothingIsRebuilt() {
    TableDefinition definition = orders.definition(rows);
    definition.field("amount").put("notNull", true);
    try (Mirror mirror = pinot.create(definition).sync()) {
      Set<String> segments = mirror.liveSegments();
      String path = "/schemas/" + mirror.name();
      JsonNode mended = pinot.get(path);
      assertThat(mended.get("enableColumnBasedNullHandling").asBoolean()).isTrue();
      pinot.put(path, definition.schema());
      assertThat(pinot.get(path)).isEqualTo(mended);
      assertThat(mirror.sync().liveSegments()).isEqualTo(segments);
      mirror.assertHolds(rows);
    }
  }

  @Test
  void aBadConfigIsRefusedAsItIsSavedButAnUnreachableSourceIsNot() {
    assertThatThrownBy(() -> pinot.create(orders.definition(rows).source("urii", "/t")))
        .hasMessageContaining("Did you mean");
    assertThatThrownBy(() -> pinot.create(orders.definition(rows).set("tableMaxNumTasks", "0")))
        .hasMessageContaining("from 1 up");
    TableDefinition unreachable =
        orders
            .definition(rows)
            .source("uri", "s3://absent/orders")
            .source("s3.endpoint", "http://127.0.0.1:1")
            .source("s3.accessKeyFile", SecuredCluster.KEY_FOLDER + "/absent/access")
            .source("s3.secretKeyFile", SecuredCluster.KEY_FOLDER + "/absent/secret");
    try (Mirror mirror = pinot.create(unreachable)) {
      mirror.edit(
          table ->
              table.configure("/tableIndexConfig", "{\"invertedIndexColumns\": [\"region\"]}"));
      assertThatThrownBy(
              () ->
                  mirror.edit(
                      table -> table.configure("/ingestionConfig", "{\"continueOnError\": true}")))
          .hasMessageContaining("does not apply");
      assertThat(mirror.syncError()).contains("Cannot read the file");
    }
  }

  @Test
  void tablesOfOneNameInTwoDatabasesAreTwoMirrors() {
    ChildProcess.Outcome init = cluster.run("init", orders.uri(), "--name", "shop.twin");
    assertThat(init.exit()).as(init.err()).isZero();
    try (Mirror inShop = pinot.with("database", "shop").mirror("shop.twin");
        Mirror inDefault = pinot.create(orders.definition(rows).named("twin"))) {
      assertThat(cluster.run("sync", "shop.twin").out()).contains("queries see snapshot 0");
      assertThat(pinot.with("database", "shop").mirror("twin").status().get("snapshot").asText())
          .isEqualTo("0");
      assertThat(inDefault.status().hasNonNull("snapshot")).isFalse();
      inShop.assertHolds(rows);
      assertThatThrownBy(() -> pinot.with("database", "other").mirror("shop.twin").status())
          .isInstanceOf(Pinot.Rejected.class);
      assertThat(cluster.run("init", orders.uri(), "--name", "shop.twin").err())
          .contains("already has a table");
      Pinot minion = pinot.with("database", "shop").with("LakeSync-Segment", "late");
      assertThatThrownBy(() -> minion.upload("twin", new byte[1]))
          .hasMessageEndingWith("400: Give tableName as shop.twin.");
      assertThatThrownBy(() -> minion.upload("shop.twin", new byte[1]))
          .hasMessageEndingWith("410: No open swap wants this segment.");
    }
  }

  @ParameterizedTest
  @EnumSource
  void tasksWaitForAMinionWithTheTablesTag(SecuredCluster either) {
    Pinot admin = either.pinot();
    String minion =
        admin
            .get("/instances")
            .get("instances")
            .valueStream()
            .map(JsonNode::asText)
            .filter(name -> name.startsWith("Minion_"))
            .findAny()
            .orElseThrow();
    String retag = "/instances/" + minion + "/updateTags?tags=minion_untagged";
    try (Mirror mirror = admin.create(orders.definition(rows).set("minionInstanceTag", "lakes"))) {
      assertThat(mirror.trigger()).isEmpty();
      assertThat(mirror.status().get("liveMinions").asInt()).isZero();
      assertThat(mirror.status().at("/swap/uploaded").asInt(-1)).isZero();
      admin.put(retag + ",lakes", "");
      mirror.sync().assertHolds(rows);
    } finally {
      admin.put(retag, "");
    }
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "PINOT_HOME", matches = ".+")
  void pinotShowsATasksProgress() throws IOException {
    // Without TLS, since a controller asks a minion by the scheme that it was itself asked by.
    String keepProgress = "--set=pinot.minion.event.observer.cleanupDelayInSec=600";
    try (Sandbox plain = Sandbox.start("1g", "--port", "0", keepProgress);
        Mirror mirror = plain.pinot().create(orders.definition(rows)).sync()) {
      String jobs = "/tasks/DeltaTableIngestionTask/" + mirror.name() + "_OFFLINE/state";
      String job = plain.pinot().get(jobs).fieldNames().next();
      // HttpClient would send a Content-Length, which Pinot passes on and its own client refuses.
      URI progress = URI.create(plain.pinot().url() + "/tasks/subtask/" + job + "/progress");
      try (InputStream answer = progress.toURL().openStream()) {
        assertThat(answer).asString(UTF_8).contains("Building segment 2 of 2 for snapshot 0");
      }
    }
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "PINOT_HOME", matches = ".+")
  void initSaysWhenQueryNullHandlingIsOff() {
    for (SecuredCluster either : SecuredCluster.values()) {
      String notices = either.run("init", orders.uri(), "--name", "shop.nulls").err();
      either.pinot().mirror("shop.nulls").sync().close();
      assertThat(notices.contains("query null handling off"))
          .as(notices)
          .isEqualTo(either == cluster);
    }
  }

  private Set<String> deepStoreFiles(Mirror mirror) {
    return Checkout.files(cluster.controller().deepStore()).stream()
        .filter(file -> file.getParent().endsWith(mirror.name()))
        .map(file -> file.getFileName().toString())
        .collect(Collectors.toSet());
  }
}
