package io.lakesync.executor.work;

import java.util.concurrent.Callable;

/** Limits, over all of a minion's tasks, the threads and heap held by work that reads a source. */
public final class SegmentBuildAndReadLimits {
  /**
   * However small its files, a build may hold a decoded batch of 16 MB and a few copies of it, as
   * it filters, routes and spools the rows. So many builds fit in a third of the heap.
   */
  private static final int SEGMENTS_IN_HEAP = Math.max(1, HeapBudget.THIRD_IN_MEGABYTES / 64);

  /** One more than the cores, since some builds are waiting for storage or for the controller. */
  public static final int SEGMENTS_PER_TABLE = Math.min(ParallelJobs.CORES + 1, SEGMENTS_IN_HEAP);

  private static final long SMALL_SEGMENT_BYTES = 1 << 20;

  private static final PerTableSemaphore SEGMENTS =
      PerTableSemaphore.withReserve(SEGMENTS_PER_TABLE);

  /** Small segments take little heap, so they need not queue behind other tables' large loads. */
  private static final PerTableSemaphore SMALL_SEGMENTS =
      new PerTableSemaphore(SEGMENTS_PER_TABLE, Math.min(32, 2 * SEGMENTS_IN_HEAP));

  private static final PerTableSemaphore READ_MEGABYTES =
      PerTableSemaphore.withReserve(HeapBudget.THIRD_IN_MEGABYTES);

  private SegmentBuildAndReadLimits() {}

  /** Waits for a slot, then runs the work that reads, builds and uploads one segment. */
  public static <T> T segment(String table, long sourceBytes, Callable<T> work) throws Exception {
    return (sourceBytes < SMALL_SEGMENT_BYTES ? SMALL_SEGMENTS : SEGMENTS).within(table, 1, work);
  }

  /**
   * Reserves heap for a read. One table's reads may take a third of the heap, and all tables' a
   * half.
   */
  public static <T> T read(String table, long heapBytes, Callable<T> work) throws Exception {
    return heapBytes < HeapBudget.NEGLIGIBLE_BYTES
        ? work.call()
        : READ_MEGABYTES.within(table, heapBytes >> 20, work);
  }
}
