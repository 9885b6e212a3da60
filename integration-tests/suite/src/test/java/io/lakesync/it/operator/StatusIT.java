package io.lakesync.it.operator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.it.clusters.MirrorInternals;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.Sandbox;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** {@code lakesync status} on a sound cluster. {@link StallsIT} has the others. */
@ResourceLock(Locks.SHARED_CLUSTER)
class StatusIT {
  private final Pinot pinot = Sandbox.shared().pinot();
  private final KernelTable source = new KernelTable();

  @Test
  void lagIsCountedAndDatedButIsNoFailure() {
    source.append(1, 10);
    try (Mirror mirror = pinot.create(source.definition().set("schedule", "0 0 0 1 1 ? 2099"))) {
      assertThat(Health.of(mirror).state()).isEqualTo("BEHIND");
      assertThat(Health.of(mirror.syncUntilIdle()).state()).isEqualTo("CURRENT");

      long before = System.currentTimeMillis();
      source.append(1, 10);
      long between = System.currentTimeMillis();
      source.append(1, 10);
      ChildProcess.Outcome text = Cli.run(pinot, "status", mirror.name());
      long asked = System.currentTimeMillis();
      ChildProcess.Outcome json = Cli.run(pinot, "status", mirror.name(), "--json");
      JsonNode health = Json.parse(json.out()).at("/mirrors/0");

      assertThat(text.exit()).as(text.err()).isZero();
      assertThat(text.out())
          .containsPattern(mirror.name() + " +behind +3 +1 +2 commits, \\d+ s +in [\\d,]+ days");
      assertThat(text.out()).doesNotContain("null handling", "Masked");
      assertThat(health.at("/masks/choice/on").asBoolean()).isEqualTo(PinotHome.sandboxHasMasks());
      assertThat(text.out()).containsPattern("Masks +o(n|ff), .*because .*server plugin");
      assertThat(health.at("/lag/commits").asInt()).isEqualTo(2);
      assertThat(health.at("/lag/millis").asLong())
          .isBetween(asked - between, System.currentTimeMillis() - before);
      // Midnight in the controller's time zone, which is St John's.
      assertThat(Instant.ofEpochMilli(health.get("nextRun").asLong()))
          .isEqualTo("2099-01-01T03:30:00Z");
    }
  }

  @Test
  void noticesFollowTheTableAndFailNothing() {
    source.append(1, 10);
    source.append(1, 10);
    try (Mirror mirror = pinot.create(source.definition().set("lakesync.snapshot", "1"))) {
      Health pinned = Health.of(mirror.syncUntilIdle());
      assertThat(pinned.state()).isEqualTo("PINNED");
      assertThat(pinned.json().at("/lag/commits").asInt()).isOne();
      assertThat(pinned.notices()).containsOnlyKeys("PINNED", "NO_SCHEDULE", "UNMIRRORED_COLUMNS");
      assertThat(pinned.notices().get("UNMIRRORED_COLUMNS")).contains("lacks: note.");

      mirror.edit(table -> table.column("note", "STRING").set("lakesync.snapshot", ""));
      Health widened = Health.of(mirror);
      assertThat(widened.state()).isEqualTo("BEHIND");
      assertThat(widened.notices()).containsOnlyKeys("NO_SCHEDULE", "AWAITING_BACKFILL");
      assertThat(widened.notices().get("AWAITING_BACKFILL")).endsWith(": note.");
      assertThat(Health.of(mirror.syncUntilIdle()).notices()).containsOnlyKeys("NO_SCHEDULE");

      String victim = mirror.dataSegments().iterator().next();
      pinot.delete("/segments/%s_OFFLINE/%s".formatted(mirror.name(), victim));
      mirror.edit(table -> table.set("lakesync.column.amount", "id"));
      assertThat(Health.of(mirror).notices())
          .containsOnlyKeys("NO_SCHEDULE", "NOT_WHOLE", "REBUILD_DUE", "UNMIRRORED_COLUMNS");
    }
  }

  @Test
  void aHungOrUnreadableSourceHidesNoOtherMirrorAndShowsNoSecret() throws Exception {
    source.append(1, 10);
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        Mirror sound = pinot.create(source.definition()).sync();
        Mirror missing = pinot.create(source.definition("/absent/\u001b[2J"));
        Mirror hung =
            pinot.create(
                source
                    .definition("s3://bucket/orders")
                    .source("s3.endpoint", "http://127.0.0.1:" + silent.getLocalPort())
                    .source("s3.region", "eu-west-1")
                    .source("s3.accessKey", "${AWS_ACCESS_KEY_ID}")
                    .source("s3.secretKey", "made-up-hunter2"))) {
      assertThat(Health.of(missing).problems()).containsOnlyKeys("SOURCE_UNREADABLE");
      ChildProcess.Outcome status = Cli.run(pinot, "status", "--wait", "2");

      assertThat(status.exit()).isOne();
      assertThat(status.err()).hasLineCount(1).contains(missing.name(), hung.name());
      assertThat(status.out())
          .containsPattern(sound.name() + " +current +1 +1 +none")
          .containsPattern(missing.name() + " +failing +\\? +none")
          .containsPattern(hung.name() + " +failing")
          .contains("no table was found there", "did not answer within 2 s")
          .contains("holds a secret in delta.ingestion.table.s3.secretKey. ")
          .doesNotContain("hunter2", "\u001b");
      assertThat(hung.status().get("table").asText()).isEqualTo(hung.name() + "_OFFLINE");
    }
  }

  @Test
  void aFailedTaskShowsItsRemedyUntilTheMirrorCatchesUp() throws Exception {
    Path file = source.path(source.append(1, 10).get(0));
    Path aside = Files.move(file, file.resolveSibling("aside"));
    try (Mirror mirror = pinot.create(source.definition())) {
      String error = mirror.syncError();
      Health failed = Health.of(mirror);
      assertThat(failed.state()).isEqualTo("FAILING");
      assertThat(failed.problems()).containsOnlyKeys("RUN_FAILED");
      assertThat(failed.problems().get("RUN_FAILED"))
          .startsWith("A run failed at 2")
          .endsWith(error.substring(mirror.name().length()));

      Files.move(aside, file);
      Eventually.holds(
          "it is current",
          () -> mirror.trigger().isEmpty() && Health.of(mirror).state().equals("CURRENT"));

      mirror.edit(table -> table.column("absent", "INT"));
      Health refused = Health.of(mirror);
      assertThat(refused.json().get("source").asText()).isEqualTo("1");
      assertThat(refused.problems().get("REFUSED")).contains("Nothing feeds");
    }
  }

  @Test
  void aPinnedMirrorIsSoundThoughTheLatestSnapshotIsUnreadable() throws Exception {
    Path file = source.path(source.append(1, 10).get(0));
    Files.writeString(
        file.resolveSibling("_delta_log/00000000000000000002.json"),
        """
        {"protocol":{"minReaderVersion":3,"minWriterVersion":7,\
        "readerFeatures":["fromTheFuture"],"writerFeatures":["fromTheFuture"]}}
        """);
    try (Mirror mirror = pinot.create(source.definition())) {
      assertThat(Health.of(mirror).problems()).containsOnlyKeys("SOURCE_UNREADABLE");

      Health pinned = Health.of(mirror.edit(table -> table.set("lakesync.snapshot", "1")).sync());
      assertThat(pinned.state()).isEqualTo("PINNED");
      assertThat(pinned.json().hasNonNull("source")).isFalse();
      assertThat(pinned.json().hasNonNull("lag")).isFalse();
      assertThat(pinned.notices()).containsKey("LATEST_UNREADABLE");

      ChildProcess.Outcome sync = Cli.run(pinot, "sync", mirror.name());
      assertThat(sync.exit()).isEqualTo(3);
      assertThat(sync.err()).contains("cannot be read, so it may be behind");
    }
  }

  @Test
  void syncExitsWith3OnceAPinHoldsTheMirrorBack() {
    source.append(1, 10);
    try (Mirror mirror = pinot.create(source.definition().set("lakesync.snapshot", "1"))) {
      ChildProcess.Outcome atLatest = Cli.run(pinot, "sync", mirror.name());
      source.append(1, 10);
      ChildProcess.Outcome behind = Cli.run(pinot, "sync", mirror.name(), "--json");
      JsonNode json = Json.parse(behind.out());

      assertThat(atLatest.exit()).as(atLatest.err()).isZero();
      assertThat(behind.exit()).isEqualTo(3);
      assertThat(behind.err())
          .hasLineCount(1)
          .contains("pins the mirror to 1, and the source's latest snapshot is 2.");
      assertThat(json.get("heldBack").asBoolean()).isTrue();
      assertThat(json.get("snapshot").asText()).isEqualTo("1");
      assertThat(json.get("source").asText()).isEqualTo("2");
      assertThat(json.at("/lag/commits").asInt()).isOne();
    }
  }

  @Test
  void aDisabledTableIsUnavailableAndDoesNotSync() {
    source.append(1, 10);
    try (Mirror mirror = pinot.create(source.definition()).sync()) {
      new MirrorInternals(mirror).setEnabled(false);
      ChildProcess.Outcome status = Cli.run(pinot, "status", mirror.name());
      ChildProcess.Outcome sync = Cli.run(pinot, "sync", mirror.name());

      assertThat(Health.of(mirror).problems()).containsOnlyKeys("TABLE_DISABLED");
      assertThat(status.exit()).isOne();
      assertThat(status.out()).containsPattern(mirror.name() + " +unavailable");
      assertThat(sync.exit()).isOne();
      assertThat(sync.err()).contains("The Pinot table is disabled");

      new MirrorInternals(mirror).setEnabled(true);
      assertThat(Health.of(mirror.sync()).state()).isEqualTo("CURRENT");
    }
  }

  @Test
  void aFailureIsPastOnceTheMirrorIsEditedOrHasNothingToDo() throws Exception {
    Path log = source.path(source.append(1, 10).get(0)).resolveSibling("_delta_log");
    try (Mirror mirror = pinot.create(source.definition("/absent"))) {
      assertThat(mirror.syncError()).contains("no table was found");
      Health edited =
          Health.of(mirror.edit(table -> table.source("uri", log.getParent().toString())));
      assertThat(edited.state()).isEqualTo("BEHIND");
      assertThat(edited.notices().get("PAST_FAILURE")).contains("no table was found");
      assertThat(mirror.status().hasNonNull("failure")).isFalse();
      assertThat(Health.of(mirror.sync()).notices()).doesNotContainKey("PAST_FAILURE");

      Path aside = Files.move(log, log.resolveSibling("aside"));
      assertThat(mirror.syncError()).contains("no table was found");
      assertThat(Health.of(mirror).problems()).containsOnlyKeys("SOURCE_UNREADABLE");
      Files.move(aside, log);
      Health back = Health.of(mirror);
      assertThat(back.state()).isEqualTo("CURRENT");
      assertThat(back.notices()).containsKey("PAST_FAILURE");
    }
  }

  @Test
  void aTableThatIsMadeAnewHasNoneOfTheOldOnesFailures() {
    Mirror old = pinot.create(source.definition("/absent"));
    MirrorInternals internals = new MirrorInternals(old);
    assertThat(old.syncError()).contains("no table was found");
    old.close();
    internals.awaitGone();

    try (Mirror mirror = pinot.create(source.definition().named(old.name())).sync()) {
      String ledger =
          "/%s/PROPERTYSTORE/LAKESYNC/%s_OFFLINE".formatted(Sandbox.CLUSTER, mirror.name());
      assertThat(pinot.get("/zk/ls?path=" + ledger).valueStream().map(JsonNode::asText))
          .contains("plans")
          .doesNotContain("failure");
    }
  }

  @Test
  void aTableThatIsNoMirrorIsAPlainError() {
    for (String command : new String[] {"status", "plan"}) {
      ChildProcess.Outcome outcome = Cli.run(pinot, command, "no#such?table");
      assertThat(outcome.exit()).isOne();
      assertThat(outcome.out()).isEmpty();
      assertThat(outcome.err()).hasLineCount(1).startsWith("Pinot has no table \"no#such?table\"");
    }
  }
}
