package io.lakesync.lake.iceberg.reading;

import io.lakesync.lake.common.ReadRefusedException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Limits the heap that the keys of equality deletes take, across all the tables that share the
 * budget.
 */
public final class DeleteKeyMemoryBudget {
  private final long size;
  private final ReadWriteLock lock = new ReentrantReadWriteLock();
  private final Set<KeyCache> caches = ConcurrentHashMap.newKeySet();
  private long reserved;

  /**
   * Work that needs the delete keys for one data file. It is run again if {@link #reserve} aborts
   * it.
   */
  interface Work {
    void run() throws IOException;
  }

  /** A cache of keys for later data files. It is cleared only while no work is running. */
  interface KeyCache {
    void clear();
  }

  private static final class BudgetExceededException extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  public DeleteKeyMemoryBudget(long size) {
    this.size = size;
  }

  /**
   * Runs the work alongside others. If its keys do not fit, it is run again alone, and if necessary
   * with all caches cleared.
   */
  void run(String dataFile, Work work) throws IOException {
    if (!fits(lock.readLock(), work) && !fits(lock.writeLock(), () -> runAlone(work))) {
      throw new ReadRefusedException(
          "the equality deletes of %s do not fit in the %s MiB that a minion has for them, a third of its heap. Compact the table with rewrite_data_files, or give the minions a larger heap."
              .formatted(dataFile, size >> 20));
    }
  }

  /** Reserves memory, or aborts the running work if there is not enough. */
  public synchronized void reserve(long bytes) {
    if (reserved + bytes > size) {
      throw new BudgetExceededException();
    }
    reserved += bytes;
  }

  synchronized void release(long bytes) {
    reserved -= bytes;
  }

  void add(KeyCache cache) {
    caches.add(cache);
  }

  void remove(KeyCache cache) {
    caches.remove(cache);
  }

  private void runAlone(Work work) throws IOException {
    try {
      // Try before clearing the caches: earlier work may have freed memory, or loaded these keys.
      work.run();
    } catch (BudgetExceededException e) {
      caches.forEach(KeyCache::clear);
      work.run();
    }
  }

  private static boolean fits(Lock turn, Work work) throws IOException {
    try {
      turn.lockInterruptibly();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
    try {
      work.run();
      return true;
    } catch (BudgetExceededException e) {
      return false;
    } finally {
      turn.unlock();
    }
  }
}
