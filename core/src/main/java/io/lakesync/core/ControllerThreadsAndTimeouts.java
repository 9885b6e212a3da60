package io.lakesync.core;

import java.time.Duration;
import java.util.Collection;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** LakeSync's threads in the controller. They are daemons, so they never keep it from exiting. */
public final class ControllerThreadsAndTimeouts {
  public static final ExecutorService WORKERS =
      Executors.newCachedThreadPool(ControllerThreadsAndTimeouts::daemon);
  public static final ScheduledExecutorService TIMER = timer();

  private static final int REQUESTS_AT_ONCE = 8;

  private ControllerThreadsAndTimeouts() {}

  /** Works on the calling thread, and interrupts that if it takes longer than the limit. */
  public static <T> T within(Duration limit, Supplier<T> work) {
    Future<?> alarm =
        TIMER.schedule(Thread.currentThread()::interrupt, limit.toMillis(), TimeUnit.MILLISECONDS);
    try {
      return work.get();
    } finally {
      alarm.cancel(false);
    }
  }

  /**
   * Works on several items at once, for work that mostly waits for a store. Once all have ended, it
   * throws the first failure.
   */
  public static <T> void forEachInParallel(Collection<T> items, Consumer<T> work) {
    Queue<T> left = new ConcurrentLinkedQueue<>(items);
    Runnable drain =
        () -> {
          for (T item = left.poll(); item != null; item = left.poll()) {
            work.accept(item);
          }
        };
    try {
      CompletableFuture.allOf(
              Stream.generate(() -> CompletableFuture.runAsync(drain, WORKERS))
                  .limit(Math.min(items.size(), REQUESTS_AT_ONCE))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  private static ScheduledExecutorService timer() {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(1, ControllerThreadsAndTimeouts::daemon);
    timer.setRemoveOnCancelPolicy(true);
    return timer;
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "lakesync");
    thread.setDaemon(true);
    return thread;
  }
}
