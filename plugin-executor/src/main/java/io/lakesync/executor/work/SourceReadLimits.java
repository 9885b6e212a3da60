package io.lakesync.executor.work;

import java.util.concurrent.Callable;

/** Bounds, over all of a minion's tasks, the work that a source can keep waiting. */
public final class SourceReadLimits {
  /** One more than the cores, since some wait for the storage or the controller. */
  public static final int SEGMENTS_PER_TABLE = ParallelJobs.CORES + 1;

  private static final long SMALL_SEGMENT_BYTES = 1 << 20;

  private static final PerTableSemaphore SEGMENTS =
      PerTableSemaphore.withReserve(SEGMENTS_PER_TABLE);

  /** These take little heap, and so need not queue behind other tables' large loads. */
  private static final PerTableSemaphore SMALL_SEGMENTS =
      new PerTableSemaphore(SEGMENTS_PER_TABLE, 32);

  private static final PerTableSemaphore READ_MEGABYTES =
      PerTableSemaphore.withReserve(HeapBudget.THIRD_IN_MEGABYTES);

  private SourceReadLimits() {}

  /** Waits for a turn to read, build and upload a segment that has this much to read. */
  public static <T> T segment(String table, long sourceBytes, Callable<T> work) throws Exception {
    return (sourceBytes < SMALL_SEGMENT_BYTES ? SMALL_SEGMENTS : SEGMENTS).within(table, 1, work);
  }

  /** Waits for the heap that a read takes. A table's reads keep to a third, and all to a half. */
  public static <T> T read(String table, long heapBytes, Callable<T> work) throws Exception {
    return heapBytes < HeapBudget.NEGLIGIBLE_BYTES
        ? work.call()
        : READ_MEGABYTES.within(table, heapBytes >> 20, work);
  }
}
