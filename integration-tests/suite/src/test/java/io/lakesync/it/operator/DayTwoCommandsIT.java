package io.lakesync.it.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.clusters.MirrorInternals;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Checksum;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** The commands pause, resume, rebuild and drop, and the options of sync for a scheduler. */
@ResourceLock(Locks.SHARED_CLUSTER)
@Tag("extended")
class DayTwoCommandsIT {
  private final Pinot pinot = Sandbox.shared().pinot();
  private final KernelTable source = new KernelTable();

  @Test
  void aPausedMirrorTakesNoSnapshotUntilItIsResumed() {
    source.append(1, 10);
    try (Mirror paused = pinot.create(source.definition()).sync();
        Mirror other = pinot.create(source.definition())) {
      Checksum before = source.checksum();
      assertThat(Cli.run(pinot, "pause", paused.name()).out())
          .contains("paused. Queries see snapshot 1.");
      source.append(1, 10);
      assertThat(paused.trigger()).isEmpty();

      ChildProcess.Outcome sync = Cli.run(pinot, "sync", paused.name(), other.name());
      assertThat(sync.exit()).isOne();
      assertThat(sync.err()).hasLineCount(1).contains(paused.name(), "paused", "lakesync resume");
      assertThat(sync.out().lines()).doesNotHaveDuplicates();
      assertThat(other.checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());
      assertThat(paused.checksum(KernelTable.SUMMED)).isEqualTo(before);
      assertThat(Health.of(paused).state()).isEqualTo("PAUSED");
      assertThat(Cli.run(pinot, "rebuild", paused.name()).err()).contains("is paused");

      assertThat(Cli.run(pinot, "resume", paused.name()).exit()).isZero();
      Eventually.holds(
          "a run starts with no schedule",
          () -> paused.checksum(KernelTable.SUMMED).equals(source.checksum()));
    }
  }

  @Test
  void aRebuildReplacesEverySegmentOnce() {
    source.append(3, 2_000);
    try (Mirror mirror =
        pinot.create(source.definition().set("lakesync.segment.targetSize", "50KB")).sync()) {
      Set<String> before = mirror.liveSegments();

      assertThat(Cli.run(pinot, "rebuild", mirror.name()).out()).contains("rebuilt");
      Set<String> after = mirror.liveSegments();
      assertThat(after).hasSameSizeAs(before).doesNotContainAnyElementsOf(before);
      assertThat(mirror.checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());
      assertThat(mirror.sync().liveSegments()).isEqualTo(after);
    }
  }

  @Test
  void syncWaitsForASnapshotThatIsYetToCome() {
    source.append(1, 10);
    try (Mirror mirror = pinot.create(source.definition());
        ChildProcess waiting = Cli.start(pinot, "sync", mirror.name(), "--snapshot", "2")) {
      assertThat(
              Stream.generate(waiting::readLine)
                  .filter(line -> line.contains("Waiting"))
                  .findFirst())
          .contains(mirror.name() + ": the source is at snapshot 1. Waiting for 2.");
      source.append(1, 10);
      assertThat(waiting.outcome().exit()).isZero();
      assertThat(mirror.checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());

      // The command may have left a run in flight, which would take the next commit.
      mirror.syncUntilIdle();
      source.append(1, 10);
      String earlier = Cli.run(pinot, "sync", mirror.name(), "--snapshot", "1", "--json").out();
      assertThat(Json.parse(earlier).get("snapshot").asText()).as("with no run").isEqualTo("2");

      ChildProcess.Outcome late =
          Cli.run(pinot, "sync", mirror.name(), "--snapshot", "10", "--timeout", "1 sec");
      assertThat(late.exit()).isOne();
      assertThat(late.err()).hasLineCount(1).contains("timed out after 1 sec", "snapshot 10");

      mirror.edit(table -> table.set("lakesync.snapshot", "1"));
      assertThat(Cli.run(pinot, "sync", mirror.name(), "--snapshot", "10").exit()).isEqualTo(3);
    }
  }

  @Test
  void dropAsksFirstAndLeavesNothing() {
    source.append(2, 10);
    Mirror mirror = pinot.create(source.definition().set("schedule", "0 0 0 1 1 ?")).sync();
    source.commit(List.of(), source.files().subList(0, 1));
    mirror.sync();
    Path deepStore = Sandbox.shared().deepStore();
    assertThat(deepStore.resolve(mirror.name())).isNotEmptyDirectory();

    assertThat(Cli.run(pinot, "drop", mirror.name(), "absent", "--yes").err())
        .contains("no table \"absent\"");
    assertThat(Cli.run(pinot, "drop", mirror.name() + "_REALTIME", "--yes").err())
        .contains("never a mirror");
    assertThat(answerDrop(mirror, "").err()).contains("[y/N]", "Nothing was dropped");
    assertThat(mirror.checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());

    assertThat(answerDrop(mirror, " Yes").out()).isEqualTo(mirror.name() + ": dropped.");
    assertThat(deepStore.resolve(mirror.name())).doesNotExist();
    assertThat(deepStore.resolve("Deleted_Segments/" + mirror.name())).doesNotExist();
    new MirrorInternals(mirror).awaitGone();
    assertThat(pinot.get("/schemas").toString()).doesNotContain('"' + mirror.name() + '"');
    assertThat(new MirrorInternals(mirror).hasJobs()).isFalse();
  }

  @Test
  void theShellCompletesCommandsAndOptions() throws Exception {
    assertThat(Cli.run("--version").out()).matches("lakesync \\d+\\.\\d+\\S*");
    Path folder = Checkout.folder("completion");
    Files.writeString(folder.resolve("completion"), Cli.run("completion", "bash").out());
    String script =
        """
        source completion
        try() {
          COMP_LINE="$*" COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
          _complete_lakesync
          echo "${COMPREPLY[@]}"
        }
        try lakesync reb
        try lakesync sync --sna
        """;
    assertThat(ChildProcess.start(folder, Map.of(), List.of("bash", "-c", script)).outcome().out())
        .isEqualTo("rebuild\n--snapshot");
  }

  private ChildProcess.Outcome answerDrop(Mirror mirror, String answer) {
    ChildProcess drop = Cli.start(pinot, "drop", mirror.name());
    drop.writeLine(answer);
    return drop.outcome();
  }
}
