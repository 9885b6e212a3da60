package io.lakesync.cli.pinot;

import static io.lakesync.cli.pinot.ControllerClient.encode;

import io.lakesync.cli.units.LoadRateFormatter;
import io.lakesync.core.Refusal;
import io.lakesync.core.wire.status.MirrorHealth;
import io.lakesync.core.wire.status.MirrorStatus;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Triggers a mirror's runs until queries see the snapshot that was latest at the start. */
public final class SyncRunner {
  private static final long POLL_MILLIS = 100;
  private static final long TRIGGER_MILLIS = 1_000;
  private static final long NO_MINION_TIMEOUT_MILLIS = 5_000;
  private static final long OUTAGE_TIMEOUT_MILLIS = 60_000;
  private static final long NO_RUN_TIMEOUT_MINUTES = 10;
  private static final long QUIET_WAIT_MILLIS = 30_000;

  private final ControllerClient controller;
  private final String table;
  private final Consumer<String> progress;
  private final Set<String> shown = new HashSet<>();
  private long shownAt;
  private long minionSeenAt;
  private long swapSeenAt;
  private long availableAt;

  public SyncRunner(ControllerClient controller, String table, Consumer<String> progress) {
    this.controller = controller;
    this.table = table;
    this.progress = progress;
  }

  /**
   * Returns the first status that shows the mirror caught up. All times are on the controller's
   * clock.
   */
  public MirrorStatus run() throws InterruptedException {
    return run(status -> {});
  }

  /** Like {@link #run()}, and passes each status on the way to the watcher. */
  public MirrorStatus run(Consumer<MirrorStatus> watcher) throws InterruptedException {
    return runUntil(status -> false, watcher);
  }

  /** Like {@link #run(Consumer)}, but also returns as soon as a status is good enough. */
  MirrorStatus runUntil(Predicate<MirrorStatus> goodEnough, Consumer<MirrorStatus> watcher)
      throws InterruptedException {
    MirrorStatus status = controller.status(table);
    if (goodEnough.test(status)) {
      return status;
    }
    long start = status.now();
    shownAt = start;
    minionSeenAt = start;
    swapSeenAt = start;
    availableAt = start;
    long nextTrigger = start;
    while (true) {
      requireNoPause(status);
      requireNoLastingOutage(status);
      boolean triggering = status.now() >= nextTrigger;
      if (triggering) {
        trigger(status);
      } else {
        // A status costs the controller several reads, so poll less often as the wait grows.
        Thread.sleep(Math.min(POLL_MILLIS + Math.abs(status.now() - start) / 20, TRIGGER_MILLIS));
      }
      status = controller.status(table);
      if (status.caughtUpTo(start) || goodEnough.test(status)) {
        return status;
      }
      requireNoFailure(status, start);
      nextTrigger = triggering ? status.now() + TRIGGER_MILLIS : nextTrigger;
      requireProgress(status);
      show(status);
      watcher.accept(status);
    }
  }

  /**
   * Fails if the table stays unavailable. Brokers and servers get time to start, and an open swap
   * gets time to replace segments that do not load.
   */
  private void requireNoLastingOutage(MirrorStatus status) {
    MirrorHealth.Finding outage = status.outage();
    if (outage == null || (status.swap() != null && outage.cause().equals("SEGMENTS_OFFLINE"))) {
      availableAt = status.now();
    }
    if (outage != null
        && (outage.cause().equals("TABLE_DISABLED")
            || status.now() - availableAt >= OUTAGE_TIMEOUT_MILLIS)) {
      throw new Refusal(table + ": " + outage.message());
    }
  }

  private void requireNoPause(MirrorStatus status) {
    if (status.pause() != null) {
      throw new Refusal(table + ": " + status.pause().message());
    }
  }

  private void requireNoFailure(MirrorStatus status, long start) {
    Optional<String> failure = status.failureSince(start);
    if (failure.isPresent()) {
      throw new Refusal(failure.get());
    }
  }

  /**
   * Fails if no minion is alive, or if no swap opens. An open swap may take as long as it needs.
   */
  private void requireProgress(MirrorStatus status) {
    minionSeenAt = status.liveMinions() > 0 ? status.now() : minionSeenAt;
    swapSeenAt = status.swap() != null ? status.now() : swapSeenAt;
    if (status.now() - minionSeenAt >= NO_MINION_TIMEOUT_MILLIS) {
      throw new Refusal(
          table
              + ": no minion is alive to build its segments. Start a Pinot minion, with the table's"
              + " minionInstanceTag if it has one.");
    }
    if (status.now() - swapSeenAt >= NO_RUN_TIMEOUT_MINUTES * 60_000) {
      throw new Refusal(
          "%s: the controller has begun no run in %s minutes. Look for %s in its log."
              .formatted(table, NO_RUN_TIMEOUT_MINUTES, status.taskType()));
    }
  }

  private void show(MirrorStatus status) {
    MirrorStatus.Swap swap = status.swap();
    String line =
        swap == null
            ? table + ": waiting for a run"
            : "%s: loading snapshot %s, %s of %s segments uploaded"
                .formatted(table, swap.snapshot(), swap.uploaded(), swap.segments());
    if ((swap != null || status.now() - shownAt >= QUIET_WAIT_MILLIS) && shown.add(line)) {
      progress.accept(line + (swap == null ? "" : LoadRateFormatter.suffix(swap)) + ".");
      shownAt = status.now();
    }
  }

  private void trigger(MirrorStatus status) {
    String path =
        "/tasks/schedule?taskType=%s&tableName=%s"
            .formatted(encode(status.taskType()), encode(status.table()));
    controller.require(controller.post(path, CliJson.MAPPER.createObjectNode()), "start a run");
  }
}
