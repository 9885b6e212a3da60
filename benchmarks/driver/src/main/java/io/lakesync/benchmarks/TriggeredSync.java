package io.lakesync.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Unchecked;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/**
 * Syncs a Delta mirror with as few requests to the controller as it can, since they would count as
 * the sync's CPU time.
 */
final class TriggeredSync {
  private static final String TASK_TYPE = "DeltaTableIngestionTask";
  private static final Duration PATIENCE = Duration.ofMinutes(10);
  private static final long RETRIGGER_MILLIS = 250;
  private static final long STATUS_MILLIS = 10_000;
  private static final long SHORTEST_PAUSE_MILLIS = 40;

  private TriggeredSync() {}

  /** Starts a run, and returns the seconds until the commit shows in queries. */
  static double secondsUntil(Mirror mirror, BooleanSupplier commitShows) {
    long start = System.nanoTime();
    boolean started = trigger(mirror);
    long triggeredAt = 0;
    long checkedAt = 0;
    long waited = 0;
    do {
      if (!started && waited - triggeredAt >= RETRIGGER_MILLIS) {
        started = trigger(mirror);
        triggeredAt = waited;
      }
      if (waited - checkedAt >= STATUS_MILLIS) {
        JsonNode status = mirror.status();
        if (status.hasNonNull("failure") || waited > PATIENCE.toMillis()) {
          throw new IllegalStateException(mirror.name() + " did not sync: " + status);
        }
        checkedAt = waited;
      }
      // A long wait asks less often, and is still timed to within 2%.
      long pause = Math.max(SHORTEST_PAUSE_MILLIS, waited / 50);
      Unchecked.run(() -> Thread.sleep(pause));
      waited = Duration.ofNanos(System.nanoTime() - start).toMillis();
    } while (!commitShows.getAsBoolean());
    return (System.nanoTime() - start) / 1e9;
  }

  /** Whether the run started a job. It may not while the last swap is still under way. */
  private static boolean trigger(Mirror mirror) {
    String path =
        "/tasks/schedule?taskType=%s&tableName=%s_OFFLINE".formatted(TASK_TYPE, mirror.name());
    return !mirror.pinot().post(path, "").path(TASK_TYPE).asText("").isEmpty();
  }
}
