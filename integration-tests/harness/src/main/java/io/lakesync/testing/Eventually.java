package io.lakesync.testing;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for what a cluster does in its own time. The limit only keeps a test from hanging. */
public final class Eventually {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final long FIRST_PAUSE_MILLIS = 50;
  private static final long LONGEST_PAUSE_MILLIS = 250;

  private Eventually() {}

  public static void holds(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    long pause = FIRST_PAUSE_MILLIS;
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("Waited in vain until " + what + ".");
      }
      sleep(pause);
      // Asking costs the cluster CPU too, so a long wait asks less often.
      pause = Math.min(pause + pause / 10, LONGEST_PAUSE_MILLIS);
    }
  }

  private static void sleep(long millis) {
    Unchecked.run(() -> Thread.sleep(millis));
  }
}
