package io.lakesync.generator.pinot;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** LakeSync's threads in the controller. They never keep it from exiting. */
public final class Threads {
  public static final ExecutorService WORKERS = Executors.newCachedThreadPool(Threads::daemon);
  public static final ScheduledExecutorService TIMER =
      Executors.newSingleThreadScheduledExecutor(Threads::daemon);

  private Threads() {}

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "lakesync");
    thread.setDaemon(true);
    return thread;
  }
}
