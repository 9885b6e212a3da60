package io.lakesync.generator.status;

import io.lakesync.core.AbbreviatedNameList;
import io.lakesync.core.wire.status.MirrorHealth.Finding;
import io.lakesync.core.wire.status.MirrorStatus;
import io.lakesync.generator.pinot.LiveInstancesWithJarStatus;
import io.lakesync.generator.table.TableWithTaskEntry;
import io.lakesync.pinot.state.StalledReadAlertNodes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.apache.pinot.spi.utils.CommonConstants;

/**
 * Finds what in the cluster keeps a mirror's runs from starting or finishing.
 *
 * @param scheduling whether this controller runs schedules
 * @param silentRead the open swap's task that has waited longest for the source, if any is overdue
 * @param lastActivityAt when the mirror or its config last showed any sign of life
 */
record StallCauseFinder(
    MirrorStatus status,
    CronSchedule schedule,
    boolean scheduling,
    boolean queueStopped,
    LiveInstancesWithJarStatus instances,
    String minionTag,
    Optional<StalledReadAlertNodes.SilentRead> silentRead,
    long lastActivityAt) {
  private static final Duration RUN_PATIENCE = Duration.ofMinutes(10);

  /** Pinot's default time limit for a task, which may be another table's that is in the way. */
  private static final Duration SWAP_PATIENCE = Duration.ofHours(1);

  static StallCauseFinder of(
      TableWithTaskEntry mirror,
      long savedAt,
      StoredMirrorState state,
      LiveInstancesWithJarStatus instances,
      boolean scheduling) {
    MirrorStatus.Failure failure = state.status().failure();
    long lastActivityAt =
        LongStream.of(
                savedAt,
                state.pause().since(),
                state.lastCurrent(),
                failure == null ? 0 : failure.asOf(),
                state.lastActivityAt())
            .max()
            .orElseThrow();
    return new StallCauseFinder(
        state.status(),
        CronSchedule.of(mirror),
        scheduling,
        state.queueStopped(),
        instances,
        mirror.minionTag(),
        Optional.ofNullable(state.status().swap())
            .flatMap(swap -> mirror.table().zkState().silentReads(swap.id()).oldest()),
        lastActivityAt);
  }

  List<Finding> find() {
    List<Finding> found = new ArrayList<>();
    if (!scheduling && !schedule.cron().isBlank()) {
      found.add(
          HealthCause.SCHEDULER_OFF.saying(
              "The controller's task scheduler is off, so the table's schedule does nothing. Set"
                  + " controller.task.scheduler.enabled=true on every controller, and restart"
                  + " them."));
    }
    if (queueStopped) {
      found.add(MirrorOrTaskQueuePauseDetector.queueStopped(status.taskType()));
    }
    if (instances.minions(minionTag).isEmpty()) {
      found.add(HealthCause.NO_MINION.saying(noMinion()));
    }
    withoutJar(instances.minions(minionTag))
        .map(HealthCause.MINION_LACKS_JAR::saying)
        .ifPresent(found::add);
    withoutJar(instances.controllers())
        .map(HealthCause.CONTROLLER_LACKS_JAR::saying)
        .ifPresent(found::add);
    silentRead
        .map(StallCauseFinder::silence)
        .map(HealthCause.READ_SILENT::saying)
        .ifPresent(found::add);
    return found.isEmpty() && status.pause() == null
        ? overdueRunOrIdleSwap().stream().toList()
        : found;
  }

  private static String silence(StalledReadAlertNodes.SilentRead read) {
    return "%s has had no data from the source since %s. Check the storage, and that minion's way to it."
        .formatted(read.minion(), Instant.ofEpochSecond(read.since() / 1000));
  }

  private String noMinion() {
    return minionTag.equals(CommonConstants.Helix.UNTAGGED_MINION_INSTANCE)
        ? "No untagged minion is alive to build segments. Start one, or enable it."
        : "No minion with the tag \"%s\" is alive to build segments. Start or tag one, or change minionInstanceTag."
            .formatted(minionTag);
  }

  private static Optional<String> withoutJar(List<LiveInstancesWithJarStatus.Member> members) {
    List<String> names =
        members.stream()
            .filter(LiveInstancesWithJarStatus.Member::lacksJar)
            .map(LiveInstancesWithJarStatus.Member::name)
            .toList();
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The LakeSync jar is missing or out of date on %s. Put pinot-lakesync.jar in Pinot's plugins folder there, and restart."
                .formatted(AbbreviatedNameList.of(names)));
  }

  private Optional<Finding> overdueRunOrIdleSwap() {
    if (status.swap() != null) {
      return status.now() - lastActivityAt > SWAP_PATIENCE.toMillis()
          ? Optional.of(
              HealthCause.SWAP_IDLE.saying(
                  "The open swap has not moved since %s. See whether its tasks are waiting, with GET /tasks/%s/debug, and whether a run comes to resume it."
                      .formatted(Instant.ofEpochMilli(lastActivityAt), status.taskType())))
          : Optional.empty();
    }
    return schedule
        .after(lastActivityAt)
        .filter(due -> status.now() - due > RUN_PATIENCE.toMillis())
        .map(
            due ->
                HealthCause.RUN_OVERDUE.saying(
                    "A run was due at %s, and none has ended since. Start one with lakesync sync, and look for %s in the controllers' logs."
                        .formatted(Instant.ofEpochMilli(due), status.taskType())));
  }
}
