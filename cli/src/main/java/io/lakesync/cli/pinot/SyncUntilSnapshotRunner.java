package io.lakesync.cli.pinot;

import io.lakesync.core.Refusal;
import io.lakesync.core.wire.status.MirrorStatus;
import io.lakesync.core.wire.status.SnapshotVisibility;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Syncs a mirror again and again, until queries see a given snapshot or a later one. */
public final class SyncUntilSnapshotRunner {
  private static final long FIRST_PAUSE_MILLIS = 500;
  private static final long LONGEST_PAUSE_MILLIS = 5_000;

  private final ControllerClient controller;
  private final String table;
  private final String wanted;
  private final Consumer<String> progress;
  private @Nullable SnapshotVisibility last;

  public SyncUntilSnapshotRunner(
      ControllerClient controller, String table, String wanted, Consumer<String> progress) {
    this.controller = controller;
    this.table = table;
    this.wanted = wanted;
    this.progress = progress;
  }

  /** The result is held back if a pin keeps the mirror from the snapshot. */
  public SyncResult await(Consumer<MirrorStatus> watcher) throws InterruptedException {
    SyncRunner runner = new SyncRunner(controller, table, progress);
    for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      MirrorStatus status = runner.runUntil(this::isVisible, watcher);
      if (last != null && !last.visible()) {
        // A run can change the answer and keep the id, as when Hudi finishes an earlier instant.
        last = null;
      }
      if (isVisible(status)) {
        return new SyncResult(status, false, null, null);
      }
      if (status.pin() != null) {
        return SyncResult.of(controller, table, status).asHeldBack();
      }
      if (last != null && Objects.equals(last.shown(), status.snapshot()) && !last.mayBeFuture()) {
        throw new Refusal(
            "%s: queries see the latest snapshot, %s, and the source's history does not lead there from %s. Check the id. If that snapshot has expired or been archived, leave out --snapshot."
                .formatted(table, status.snapshot(), wanted));
      }
      if (pause == FIRST_PAUSE_MILLIS) {
        progress.accept(
            "%s: the source is at snapshot %s. Waiting for %s."
                .formatted(table, status.snapshot(), wanted));
      }
      Thread.sleep(pause);
    }
  }

  /** Each answer costs a read of the source, so it asks once for each snapshot shown. */
  private boolean isVisible(MirrorStatus status) {
    if (status.snapshot() == null || status.currentAsOf() == 0) {
      return false;
    }
    if (last == null || !status.snapshot().equals(last.shown())) {
      String path =
          ControllerClient.mirrorPath(
              table, "visibility?snapshot=" + ControllerClient.encode(wanted));
      last = controller.ask(path, SnapshotVisibility.class, "compare the snapshots of " + table);
    }
    return last.visible() && status.snapshot().equals(last.shown());
  }
}
