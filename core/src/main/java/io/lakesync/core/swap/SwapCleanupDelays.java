package io.lakesync.core.swap;

import java.time.Duration;

/**
 * The protocol's waiting times.
 *
 * @param grace from when the brokers stop using a segment until it is deleted; longer than a query
 * @param tombstone from then until its name is no longer hidden; longer than an upload
 */
public record SwapCleanupDelays(Duration grace, Duration tombstone) {
  public static final SwapCleanupDelays DEFAULT =
      new SwapCleanupDelays(Duration.ofMinutes(1), Duration.ofMinutes(15));
}
