package io.lakesync.generator.status;

import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.wire.status.MirrorHealth.Finding;
import io.lakesync.generator.pinot.MinionJobQueueMonitorAndPruner;
import io.lakesync.generator.table.TableWithTaskEntry;
import io.lakesync.pinot.state.MirrorPauseNode;
import java.time.Instant;
import java.util.Optional;

/** Finds out whether an operator has paused a mirror, or the task queue that its swap waits in. */
final class MirrorOrTaskQueuePauseDetector {
  private MirrorOrTaskQueuePauseDetector() {}

  static Optional<Finding> of(TableWithTaskEntry mirror, LineageAndPlacement view) {
    MirrorPauseNode.PauseState pause = new MirrorPauseNode(mirror.table().zkState()).get();
    if (pause.paused()) {
      return Optional.of(
          HealthCause.PAUSED.saying(
              "The mirror has been paused since %s, and takes no newer snapshot. Resume it with lakesync resume."
                  .formatted(Instant.ofEpochSecond(pause.since() / 1000))));
    }
    return view.lineage()
        .open()
        .filter(swap -> view.uploaded().size() < swap.hidden().size())
        .filter(swap -> isQueueStopped(mirror))
        .map(swap -> queueStopped(mirror.type().pinotName()));
  }

  static boolean isQueueStopped(TableWithTaskEntry mirror) {
    return new MinionJobQueueMonitorAndPruner(
            mirror.table().pinot().getHelixZkManager(), mirror.type())
        .stopped();
  }

  static Finding queueStopped(String taskType) {
    return HealthCause.QUEUE_STOPPED.saying(
        "The task queue is stopped, so no task starts. Resume it with PUT /tasks/%s/resume."
            .formatted(taskType));
  }
}
