package io.lakesync.core;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** LakeSync's threads in the controller. They are daemons, so they never keep it from exiting. */
public final class ControllerThreadPools {
  public static final ExecutorService WORKERS =
      Executors.newCachedThreadPool(ControllerThreadPools::daemon);
  public static final ScheduledExecutorService TIMER = timer();

  private ControllerThreadPools() {}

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

  private static ScheduledExecutorService timer() {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(1, ControllerThreadPools::daemon);
    timer.setRemoveOnCancelPolicy(true);
    return timer;
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "lakesync");
    thread.setDaemon(true);
    return thread;
  }
}
