package io.lakesync.cli.pinot;

import io.lakesync.core.Refusal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Limits the wait for a controller. A socket's timeout cannot tell a frozen controller from one
 * that is working on a slow request, so during a long wait this also sends quick ones.
 */
final class FrozenControllerWatchdog {
  private final String url;
  private final Duration quickLimit;
  private final Runnable probe;
  private volatile boolean frozen;

  /**
   * Finds a frozen controller out within the limit.
   *
   * @param quickLimit how long a request may take that needs no work
   * @param probe such a request
   */
  FrozenControllerWatchdog(String url, Duration quickLimit, Runnable probe) {
    this.url = url;
    this.quickLimit = quickLimit;
    this.probe = probe;
  }

  /** Once the controller has been found frozen, this fails at once, so that waits do not add up. */
  <T> T await(Duration limit, Supplier<T> request) {
    if (frozen) {
      throw frozenRefusal();
    }
    Duration pause = quickLimit.dividedBy(3);
    CompletableFuture<T> answer =
        CompletableFuture.supplyAsync(request, FrozenControllerWatchdog::start);
    CompletableFuture<Void> expired = after(limit);
    while (true) {
      awaitAny(answer, expired, after(pause));
      if (answer.isDone()) {
        return result(answer);
      }
      if (expired.isDone()) {
        throw new Refusal(
            "The controller at %s did not finish its answer within %s s. Look at its log, and try again."
                .formatted(url, limit.toSeconds()));
      }
      // A probe that fails has not hung, and the request will meet the same failure.
      CompletableFuture<Void> probed =
          CompletableFuture.runAsync(probe, FrozenControllerWatchdog::start);
      awaitAny(answer, probed, after(quickLimit.minus(pause)));
      if (!answer.isDone() && !probed.isDone()) {
        frozen = true;
        throw frozenRefusal();
      }
    }
  }

  private Refusal frozenRefusal() {
    return new Refusal(
        "The controller at %s takes connections, but has not answered for %s s. Check that it and ZooKeeper are running and not paused, or ask another controller."
            .formatted(url, quickLimit.toSeconds()));
  }

  private static <T> T result(CompletableFuture<T> answer) {
    try {
      return answer.join();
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
