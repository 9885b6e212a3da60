package io.lakesync.generator.status;

import io.lakesync.core.ControllerThreadsAndTimeouts;
import io.lakesync.core.Refusal;
import io.lakesync.core.wire.status.MirrorHealth;
import io.lakesync.core.wire.status.MirrorHealth.Finding;
import io.lakesync.core.wire.status.MirrorHealth.State;
import io.lakesync.core.wire.status.MirrorStatus;
import io.lakesync.generator.pinot.LiveInstancesWithJarStatus;
import io.lakesync.generator.pinot.TaskEntrySaveTimeAndSecretKeys;
import io.lakesync.generator.table.TableWithTaskEntry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Works out a mirror's {@link MirrorHealth}. The fields hold what the cluster alone can tell;
 * {@link #health} adds a probe of the source.
 *
 * @param scheduling whether this controller runs schedules
 */
public record HealthCheck(
    TableWithTaskEntry mirror,
    TaskEntrySaveTimeAndSecretKeys stored,
    StoredMirrorState state,
    List<Finding> stalls,
    boolean scheduling) {
  /** The longest that a source may take to give its latest snapshot. */
  public static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

  private static final SharedBackgroundSourceReads<SourceHealthProbe> PROBES =
      new SharedBackgroundSourceReads<>(LONGEST_WAIT);

  public static HealthCheck of(
      TableWithTaskEntry mirror, LiveInstancesWithJarStatus instances, boolean scheduling) {
    TaskEntrySaveTimeAndSecretKeys stored =
        TaskEntrySaveTimeAndSecretKeys.read(mirror.table().pinot(), mirror.table().name())
            .orElseThrow(() -> new Refusal("The table is no longer a mirror."));
    StoredMirrorState state = StoredMirrorState.read(mirror, instances);
    List<Finding> stalls =
        StallCauseFinder.of(mirror, stored.savedAt(), state, instances, scheduling).find();
    return new HealthCheck(mirror, stored, state, stalls, scheduling);
  }

  /** Probes the source, and waits at most this long for it. */
  public CompletableFuture<MirrorHealth> health(Duration patience) {
    return PROBES
        .join(mirror, state.head(), () -> SourceHealthProbe.of(mirror, state))
        .completeOnTimeout(
            SourceHealthProbe.silent(patience), patience.toMillis(), TimeUnit.MILLISECONDS)
        .thenApplyAsync(this::health, ControllerThreadsAndTimeouts.WORKERS);
  }

  private MirrorHealth health(SourceHealthProbe probe) {
    MirrorStatus status = state.status();
    String table = mirror.table().rawName();
    List<Finding> failures = new ArrayList<>(probe.failure().stream().toList());
    List<Finding> notices = new ArrayList<>(HealthNoticeFinder.ofTable(mirror, stored, state));
    notices.addAll(probe.notices());
    if (status.pin() != null && probe.latest().isEmpty() && failures.isEmpty()) {
      notices.add(
          HealthCause.LATEST_UNREADABLE.saying(
              "The source's latest snapshot cannot be read, so the lag is unknown. Without"
                  + " lakesync.snapshot, runs would fail."));
    }
    // The last run's failure is left out if the probe has just met the same one.
    Optional<LastFailure> last =
        state
            .lastFailure()
            .filter(f -> failures.stream().noneMatch(met -> met.message().equals(f.error(table))));
    if (status.failure() == null || hasNothingToDo(probe)) {
      last.ifPresent(past -> notices.add(past.asNotice(table)));
    } else {
      last.ifPresent(present -> failures.add(present.asProblem(table)));
    }
    state.masks().overdueErasure().ifPresent(failures::add);
    return new MirrorHealth(
        table,
        state(probe, !failures.isEmpty()),
        status,
        probe.latest().orElse(null),
        probe.lag().orElse(null),
        CronSchedule.of(mirror)
            .after(status.now())
            .filter(next -> scheduling && !state.isPaused())
            .orElse(null),
        Stream.of(Stream.ofNullable(status.outage()), failures.stream(), stalls.stream())
            .flatMap(problems -> problems)
            .toList(),
        notices,
        state.masks().describe(probe.masks()));
  }

  private State state(SourceHealthProbe probe, boolean failing) {
    if (state.status().outage() != null) {
      return State.UNAVAILABLE;
    }
    if (failing) {
      return State.FAILING;
    }
    if (!stalls.isEmpty()) {
      return State.STALLED;
    }
    if (state.isPaused()) {
      return State.PAUSED;
    }
    if (isSwapping()) {
      return State.SYNCING;
    }
    if (!hasNothingToDo(probe)) {
      return State.BEHIND;
    }
    return state.status().pin() != null ? State.PINNED : State.CURRENT;
  }

  private boolean hasNothingToDo(SourceHealthProbe probe) {
    return probe.upToDate()
        && !isSwapping()
        && !state.awaitsRepair(mirror)
        && !state.masks().awaitRebuild(probe.masks());
  }

  private boolean isSwapping() {
    return state.status().swap() != null || state.view().lineage().hasUnconfirmedCommit();
  }
}
