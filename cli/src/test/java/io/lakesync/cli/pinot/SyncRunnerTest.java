package io.lakesync.cli.pinot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.wire.status.MirrorHealth;
import io.lakesync.core.wire.status.MirrorStatus;
import io.lakesync.core.wire.status.MirrorStatus.Failure;
import io.lakesync.core.wire.status.MirrorStatus.Swap;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SyncRunnerTest {
  private static final String STATUS = "GET /lakesync/tables/t/status";
  private static final String TRIGGER = "POST /tasks/schedule?taskType=Task&tableName=t_OFFLINE";
  private static final long START = 10_000;

  @AutoClose final ScriptedController pinot = new ScriptedController();
  private final List<String> progress = new ArrayList<>();
  private final SyncRunner sync = new SyncRunner(pinot.controller(), "t", progress::add);

  @BeforeEach
  void acceptTriggers() {
    pinot.on(TRIGGER, 200, "{}");
  }

  private void status(long now, long currentAsOf, Swap swap, Failure failure, int minions) {
    MirrorStatus status =
        new MirrorStatus(
            "t_OFFLINE", "Task", now, "7", currentAsOf, swap, failure, minions, null, null, null);
    pinot.on(STATUS, 200, CliJson.MAPPER.valueToTree(status).toString());
  }

  @Test
  void goesOnPastASwapAndAFailureFromBeforeItBegan() throws InterruptedException {
    Failure old = new Failure("old", START - 1);
    status(START, 0, new Swap("a", "6", 2, 0), old, 1);
    status(START + 100, 0, new Swap("a", "6", 2, 1), old, 1);
    status(START + 2_000, START - 1, null, null, 1);
    status(START + 2_100, START + 2_000, null, null, 1);

    assertThat(sync.run().currentAsOf()).isEqualTo(START + 2_000);
    assertThat(pinot.requests).containsExactly(STATUS, TRIGGER, STATUS, STATUS, TRIGGER, STATUS);
    assertThat(progress).containsExactly("t: loading snapshot 6, 1 of 2 segments uploaded.");
  }

  @Test
  void reportsTheMirrorsFailure() {
    status(START, 0, null, null, 1);
    status(START + 100, 0, null, new Failure("t: A file is missing.", START + 50), 1);

    assertThatThrownBy(sync::run).hasMessage("t: A file is missing.");
  }

  @Test
  void saysNothingTwiceHoweverLongItWaits() throws InterruptedException {
    for (long waited = 0; waited < 200_000; waited += 40_000) {
      status(START + waited, 0, waited < 100_000 ? null : new Swap("a", "6", 2, 1), null, 1);
    }
    status(START + 200_000, START, null, null, 1);

    sync.run();
    assertThat(progress)
        .containsExactly(
            "t: waiting for a run.", "t: loading snapshot 6, 1 of 2 segments uploaded.");
  }

  @Test
  void needsNoMinionWhenNothingIsNew() throws InterruptedException {
    status(START, 0, null, null, 0);
    status(START + 100, START + 50, null, null, 0);

    assertThat(sync.run().snapshot()).isEqualTo("7");
  }

  @Test
  void givesUpWhenNoMinionComes() {
    status(START, 0, null, null, 0);
    status(START + 60_000, 0, new Swap("a", "8", 2, 0), null, 0);

    assertThatThrownBy(sync::run).hasMessageContaining("no minion is alive");
  }

  @Test
  void givesUpWhenTriggersLeadToNothing() {
    status(START, 0, null, null, 1);
    status(START + 3_600_000, 0, null, null, 1);

    assertThatThrownBy(sync::run).hasMessageContaining("has begun no run");
  }

  private void outage(long now, String cause) {
    MirrorHealth.Finding outage = new MirrorHealth.Finding(cause, "It is out.");
    MirrorStatus status =
        new MirrorStatus("t_OFFLINE", "Task", now, "7", 0, null, null, 1, null, outage, null);
    pinot.on(STATUS, 200, CliJson.pretty(status));
  }

  @Test
  void aDisabledTableFailsBeforeAnyRun() {
    outage(START, "TABLE_DISABLED");

    assertThatThrownBy(sync::run).hasMessage("t: It is out.");
    assertThat(pinot.requests).containsExactly(STATUS);
  }

  @Test
  void offlineSegmentsGetAMinuteToLoad() throws InterruptedException {
    outage(START, "SEGMENTS_OFFLINE");
    outage(START + 59_000, "SEGMENTS_OFFLINE");
    status(START + 59_500, START + 50, null, null, 1);
    outage(START + 100_000, "SEGMENTS_OFFLINE");
    outage(START + 160_000, "SEGMENTS_OFFLINE");

    assertThat(sync.run().snapshot()).isEqualTo("7");
    assertThatThrownBy(sync::run).hasMessage("t: It is out.");
  }

  @Test
  void givesUpOnASwapThatNoBrokerCanConfirm() {
    MirrorHealth.Finding outage = new MirrorHealth.Finding("NO_BROKER", "No broker.");
    for (long now : List.of(START, START + 60_000)) {
      Swap swap = new Swap("a", "8", 2, 2);
      MirrorStatus status =
          new MirrorStatus("t_OFFLINE", "Task", now, "7", 0, swap, null, 1, null, outage, null);
      pinot.on(STATUS, 200, CliJson.pretty(status));
    }

    assertThatThrownBy(sync::run).hasMessage("t: No broker.");
  }

  @Test
  void aTablesNameStaysOnePathSegment() {
    pinot.on("GET /lakesync/tables/a%20b%2F%3F/status", 404, "{\"message\":\"No such table.\"}");

    assertThatThrownBy(new SyncRunner(pinot.controller(), "a b/?", progress::add)::run)
        .hasMessage("No such table.");
  }

  @Test
  void tellsAMissingPluginFromSomeOtherServer() {
    assertThatThrownBy(sync::run).hasMessageContaining("is not a Pinot controller");

    pinot.on("GET /tables", 200, "{\"tables\":[]}");
    assertThatThrownBy(sync::run).hasMessageContaining("plugin is not installed");
  }

  @Test
  void saysWhenTheControllerIsUnreachable() {
    pinot.close();

    assertThatThrownBy(sync::run).hasMessageStartingWith("Cannot reach the controller");
  }
}
