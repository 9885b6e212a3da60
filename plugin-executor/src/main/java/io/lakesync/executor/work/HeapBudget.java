package io.lakesync.executor.work;

import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;

/** Keeps all of a minion's tasks together within half of its heap, by their own estimates. */
public final class HeapBudget {
  private static final int MEGABYTES = (int) ((Runtime.getRuntime().maxMemory() / 2) >> 20);
  private static final Semaphore FREE = new Semaphore(MEGABYTES, true);

  private HeapBudget() {}

  /** Waits for room. Work that needs more than there is runs alone. It may not ask for more. */
  public static <T> T within(long bytes, Callable<T> work) throws Exception {
    int megabytes = (int) Math.min(bytes >> 20, MEGABYTES);
    if (megabytes == 0) {
      return work.call();
    }
    FREE.acquire(megabytes);
    try {
      return work.call();
    } finally {
      FREE.release(megabytes);
    }
  }
}
