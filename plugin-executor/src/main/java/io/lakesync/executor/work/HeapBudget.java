package io.lakesync.executor.work;

import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;

/**
 * Keeps one kind of work, over all of a minion's tasks, within a third of the heap. It is first
 * come, first served, so work that a hung source could block belongs under {@link
 * SegmentBuildAndReadLimits}.
 */
public final class HeapBudget {
  static final int THIRD_IN_MEGABYTES = (int) ((Runtime.getRuntime().maxMemory() / 3) >> 20);

  /** Smaller work never waits, since the number of threads already bounds it. */
  static final long NEGLIGIBLE_BYTES = 4 << 20;

  public static final HeapBudget BUILDING = new HeapBudget();

  /** A separate budget, since Pinot's row builder holds its memory many times as long. */
  public static final HeapBudget ROW_BUILDING = new HeapBudget();

  private final Semaphore free = new Semaphore(THIRD_IN_MEGABYTES, true);

  private HeapBudget() {}

  public boolean covers(long bytes) {
    return bytes >> 20 <= THIRD_IN_MEGABYTES;
  }

  /** Into how many pieces work must be cut to fit, with room for uneven ones; 1 if it fits. */
  public int piecesFor(long bytes) {
    return covers(bytes) ? 1 : (int) (bytes * 5 / 4 / ((long) THIRD_IN_MEGABYTES << 20)) + 1;
  }

  /**
   * Reserves heap while the work runs, waiting if need be. Work that needs more than the budget
   * runs alone. The work must not reserve again.
   */
  public <T> T within(long bytes, Callable<T> work) throws Exception {
    if (bytes < NEGLIGIBLE_BYTES) {
      return work.call();
    }
    int taken = (int) Math.min(bytes >> 20, THIRD_IN_MEGABYTES);
    free.acquire(taken);
    try {
      return work.call();
    } finally {
      free.release(taken);
    }
  }

  /** For work whose heap cannot be estimated. It runs alone, unless its input is tiny. */
  public <T> T alone(long inputBytes, Callable<T> work) throws Exception {
    return within(inputBytes < NEGLIGIBLE_BYTES / 4 ? 0 : Long.MAX_VALUE, work);
  }
}
