package io.lakesync.generator.status;

import io.lakesync.core.BackgroundThreads;
import io.lakesync.core.Refusal;
import io.lakesync.core.wire.status.MirrorHealth;
import io.lakesync.core.wire.status.MirrorHealth.Finding;
import io.lakesync.core.wire.status.MirrorHealth.State;
import io.lakesync.core.wire.status.MirrorStatus;
import io.lakesync.generator.pinot.LiveInstances;
import io.lakesync.generator.pinot.StoredTaskEntry;
import io.lakesync.generator.table.ConfiguredMirror;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * All that can be told of a mirror without its source, and from that its {@link MirrorHealth}.
 *
 * @param scheduling whether this controller runs schedules
 */
public record HealthCheck(
    ConfiguredMirror mirror,
    StoredTaskEntry stored,
    MirrorState standing,
    List<Finding> stalls,
    boolean scheduling) {
  /** The longest that a source may take to give its latest snapshot. */
  public static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

  private static final SingleFlight<SourceProbe> LOOKS = new SingleFlight<>(LONGEST_WAIT);

  public static HealthCheck of(ConfiguredMirror mirror, LiveInstances crew, boolean scheduling) {
    StoredTaskEntry stored =
        StoredTaskEntry.read(mirror.table().pinot(), mirror.table().name())
            .orElseThrow(() -> new Refusal("The table is no longer a mirror."));
    MirrorState standing = MirrorState.read(mirror, crew);
    List<Finding> stalls =
        StallDetector.of(mirror, stored.savedAt(), standing, crew, scheduling).find();
    return new HealthCheck(mirror, stored, standing, stalls, scheduling);
  }

  /** Looks at the source, for at most this long. */
  public CompletableFuture<MirrorHealth> health(Duration patience) {
    return LOOKS
        .join(mirror, standing.head(), () -> SourceProbe.take(mirror, standing))
        .completeOnTimeout(SourceProbe.silent(patience), patience.toMillis(), TimeUnit.MILLISECONDS)
        .thenApplyAsync(this::health, BackgroundThreads.WORKERS);
  }

  private MirrorHealth health(SourceProbe look) {
    MirrorStatus status = standing.status();
    String table = mirror.table().rawName();
    List<Finding> failures = new ArrayList<>(look.trouble().stream().toList());
    List<Finding> notices = new ArrayList<>(HealthNotices.ofTable(mirror, stored, standing));
    notices.addAll(look.notices());
    if (status.pin() != null && look.latest().isEmpty() && failures.isEmpty()) {
      notices.add(
          HealthCause.LATEST_UNREADABLE.saying(
              "The source's latest snapshot cannot be read, so the lag is unknown. Without"
                  + " lakesync.snapshot, runs would fail."));
    }
    // The last run's failure is left out where the look has just met the same.
    Optional<LastFailure> last =
        standing
            .lastFailure()
            .filter(f -> failures.stream().noneMatch(met -> met.message().equals(f.error(table))));
    if (status.failure() == null || hasNothingToDo(look)) {
      last.ifPresent(past -> notices.add(past.asNotice(table)));
    } else {
      last.ifPresent(present -> failures.add(present.asProblem(table)));
    }
    return new MirrorHealth(
        table,
        state(look, !failures.isEmpty()),
        status,
        look.latest().orElse(null),
        look.lag().orElse(null),
        CronSchedule.of(mirror).after(status.now()).filter(next -> scheduling).orElse(null),
        Stream.of(Stream.ofNullable(status.outage()), failures.stream(), stalls.stream())
            .flatMap(problems -> problems)
            .toList(),
        notices);
  }

  private State state(SourceProbe look, boolean failing) {
    if (standing.status().outage() != null) {
      return State.UNAVAILABLE;
    }
    if (failing) {
      return State.FAILING;
    }
    if (!stalls.isEmpty()) {
      return State.STALLED;
    }
    if (isSwapping()) {
      return State.SYNCING;
    }
    if (!hasNothingToDo(look)) {
      return State.BEHIND;
    }
    return standing.status().pin() != null ? State.PINNED : State.CURRENT;
  }

  private boolean hasNothingToDo(SourceProbe look) {
    return look.settled() && !isSwapping() && !standing.awaitsRepair(mirror);
  }

  private boolean isSwapping() {
    return standing.status().swap() != null || standing.view().lineage().switching();
  }
}
