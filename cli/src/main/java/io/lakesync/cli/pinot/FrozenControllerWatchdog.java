package io.lakesync.cli.pinot;

import io.lakesync.core.Refusal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Limits the wait for a controller. A socket timeout cannot tell a frozen controller from one that
 * is busy with a slow request, so during a long wait this class also sends quick probe requests.
 */
final class FrozenControllerWatchdog {
  private final String url;
  private final Duration quickTimeout;
  private final Runnable probe;
  private volatile boolean frozen;

  /**
   * Detects a frozen controller within the quick timeout.
   *
   * @param quickTimeout how long a request may take that the controller should answer at once
   * @param probe sends such a request
   */
  FrozenControllerWatchdog(String url, Duration quickTimeout, Runnable probe) {
    this.url = url;
    this.quickTimeout = quickTimeout;
    this.probe = probe;
  }

  /** Once the controller has been found frozen, this fails at once, so that waits do not add up. */
  <T> T await(Duration limit, Supplier<T> request) {
    if (frozen) {
      throw frozenRefusal();
    }
    Duration pause = quickTimeout.dividedBy(3);
    CompletableFuture<T> response =
        CompletableFuture.supplyAsync(request, FrozenControllerWatchdog::start);
    CompletableFuture<Void> expired = after(limit);
    while (true) {
      awaitAny(response, expired, after(pause));
      if (response.isDone()) {
        return result(response);
      }
      // A failed probe is not a hang, and the request itself will report the same failure.
      CompletableFuture<Void> probed =
          CompletableFuture.runAsync(probe, FrozenControllerWatchdog::start);
      awaitAny(response, probed, after(quickTimeout.minus(pause)));
      if (response.isDone()) {
        return result(response);
      }
      if (!probed.isDone()) {
        frozen = true;
        throw frozenRefusal();
      }
      // Only after a probe, so that a frozen controller is never taken for a slow one.
      if (expired.isDone()) {
        throw new Refusal(
            "The controller at %s did not finish its answer within %s s. Look at its log, and try again."
                .formatted(url, limit.toSeconds()));
      }
    }
  }

  private Refusal frozenRefusal() {
    return new Refusal(
        "The controller at %s takes connections, but has not answered for %s s. Check that it and ZooKeeper are running and not paused, or ask another controller."
            .formatted(url, quickTimeout.toSeconds()));
  }

  private static <T> T result(CompletableFuture<T> response) {
    try {
      return response.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private static void awaitAny(CompletableFuture<?>... events) {
    CompletableFuture.anyOf(events).handle((result, failure) -> true).join();
  }

  private static CompletableFuture<Void> after(Duration time) {
    return CompletableFuture.runAsync(
        () -> {},
        CompletableFuture.delayedExecutor(time.toMillis(), TimeUnit.MILLISECONDS, Runnable::run));
  }

  /** A thread that is left waiting on a socket must not keep the command from ending. */
  private static void start(Runnable work) {
    Thread thread = new Thread(work, "controller request");
    thread.setDaemon(true);
    thread.start();
  }
}
