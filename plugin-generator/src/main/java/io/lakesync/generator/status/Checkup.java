package io.lakesync.generator.status;

import io.lakesync.common.Refusal;
import io.lakesync.common.status.Health;
import io.lakesync.common.status.Health.Finding;
import io.lakesync.common.status.Health.State;
import io.lakesync.common.status.MirrorStatus;
import io.lakesync.generator.pinot.Crew;
import io.lakesync.generator.pinot.StoredConfig;
import io.lakesync.generator.pinot.Threads;
import io.lakesync.generator.table.ConfiguredMirror;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * All that can be told of a mirror without its source, and from that its {@link Health}.
 *
 * @param scheduling whether this controller runs schedules
 */
public record Checkup(
    ConfiguredMirror mirror,
    StoredConfig stored,
    Standing standing,
    List<Finding> stalls,
    boolean scheduling) {
  /** The longest that a source may take to give its latest snapshot. */
  public static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

  private static final Flights<Look> LOOKS = new Flights<>(LONGEST_WAIT);

  public static Checkup of(ConfiguredMirror mirror, Crew crew, boolean scheduling) {
    StoredConfig stored =
        StoredConfig.read(mirror.table().pinot(), mirror.table().name())
            .orElseThrow(() -> new Refusal("The table is no longer a mirror."));
    Standing standing = Standing.read(mirror, crew);
    List<Finding> stalls = Stalls.of(mirror, stored.savedAt(), standing, crew, scheduling).find();
    return new Checkup(mirror, stored, standing, stalls, scheduling);
  }

  /** Looks at the source, for at most this long. */
  public CompletableFuture<Health> health(Duration patience) {
    return LOOKS
        .join(mirror, standing.head(), () -> Look.take(mirror, standing))
        .completeOnTimeout(Look.silent(patience), patience.toMillis(), TimeUnit.MILLISECONDS)
        .thenApplyAsync(this::health, Threads.WORKERS);
  }

  private Health health(Look look) {
    MirrorStatus status = standing.status();
    List<Finding> failures = failures(look);
    return new Health(
        mirror.table().rawName(),
        failures.isEmpty() ? state(look) : State.FAILING,
        status,
        look.latest().orElse(null),
        look.lag().orElse(null),
        Schedule.of(mirror).after(status.now()).filter(next -> scheduling).orElse(null),
        Stream.concat(failures.stream(), stalls.stream()).toList(),
        Stream.concat(Notices.ofTable(mirror, stored, standing).stream(), look.notices().stream())
            .toList());
  }

  /** The last run's failure is left out where the look has just met the same. */
  private List<Finding> failures(Look look) {
    List<Finding> failures = new ArrayList<>(look.trouble().stream().toList());
    String prefix = mirror.table().rawName() + ": ";
    Optional.ofNullable(standing.status().failure())
        .map(MirrorStatus.Failure::message)
        .map(message -> message.startsWith(prefix) ? message.substring(prefix.length()) : message)
        .filter(message -> failures.stream().noneMatch(met -> met.message().equals(message)))
        .ifPresent(message -> failures.add(Cause.RUN_FAILED.saying(message)));
    return failures;
  }

  private State state(Look look) {
    if (!stalls.isEmpty()) {
      return State.STALLED;
    }
    if (standing.status().swap() != null || standing.view().lineage().switching()) {
      return State.SYNCING;
    }
    if (!look.settled() || standing.awaitsRepair(mirror)) {
      return State.BEHIND;
    }
    return Notices.pin(mirror).isPresent() ? State.PINNED : State.CURRENT;
  }
}
