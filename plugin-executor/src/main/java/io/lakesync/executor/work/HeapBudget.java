package io.lakesync.executor.work;

import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;

/** Keeps one sort of work, over all of a minion's tasks, within a third of its heap. */
public final class HeapBudget {
  /** Not first come, first served, so that a read that waits for a slow one holds up no other. */
  public static final HeapBudget READING = new HeapBudget(false);

  public static final HeapBudget BUILDING = new HeapBudget(true);

  /** Work this small is bounded by the number of threads, and never waits. */
  private static final long NEGLIGIBLE_BYTES = 4 << 20;

  private final int megabytes = (int) ((Runtime.getRuntime().maxMemory() / 3) >> 20);
  private final Semaphore free;

  private HeapBudget(boolean fair) {
    free = new Semaphore(megabytes, fair);
  }

  public boolean covers(long bytes) {
    return bytes >> 20 <= megabytes;
  }

  /** Waits for room. Work that needs more than there is runs alone. It may not ask for more. */
  public <T> T within(long bytes, Callable<T> work) throws Exception {
    if (bytes < NEGLIGIBLE_BYTES) {
      return work.call();
    }
    int taken = (int) Math.min(bytes >> 20, megabytes);
    free.acquire(taken);
    try {
      return work.call();
    } finally {
      free.release(taken);
    }
  }
}
