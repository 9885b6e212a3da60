package io.lakesync.generator.status;

import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.wire.status.MirrorHealth.Finding;
import io.lakesync.pinot.state.MirrorPauseNode;
import java.time.Instant;
import java.util.Optional;

/** Finds out whether an operator has paused a mirror, or the task queue that its swap waits in. */
final class MirrorOrTaskQueuePauseDetector {
  private MirrorOrTaskQueuePauseDetector() {}

  static Optional<Finding> of(
      MirrorPauseNode.PauseState pause,
      boolean queueStopped,
      String taskType,
      LineageAndPlacement view) {
    if (pause.paused()) {
      return Optional.of(
          HealthCause.PAUSED.saying(
              "The mirror has been paused since %s, and takes no newer snapshot. Resume it with lakesync resume."
                  .formatted(Instant.ofEpochSecond(pause.since() / 1000))));
    }
    return view.lineage()
        .open()
        .filter(swap -> queueStopped && view.uploaded().size() < swap.hidden().size())
        .map(swap -> queueStopped(taskType));
  }

  static Finding queueStopped(String taskType) {
    return HealthCause.QUEUE_STOPPED.saying(
        "The task queue is stopped, so no task starts. Resume it with PUT /tasks/%s/resume."
            .formatted(taskType));
  }
}
