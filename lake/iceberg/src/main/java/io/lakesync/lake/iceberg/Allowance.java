package io.lakesync.lake.iceberg;

import io.lakesync.lake.common.Refusal;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** The heap that the keys of equality deletes may fill, for all the tables that share it. */
final class Allowance {
  private final long size;
  private final ReadWriteLock turns = new ReentrantReadWriteLock();
  private final Set<Keeper> keepers = ConcurrentHashMap.newKeySet();
  private long taken;

  /** What needs the keys of one data file. It is run again if {@link #take} ends it. */
  interface Work {
    void run() throws IOException;
  }

  /** What keeps keys for later data files. It is asked to forget only while no work runs. */
  interface Keeper {
    void forget();
  }

  private static final class Full extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  Allowance(long size) {
    this.size = size;
  }

  /** Work that does not fit beside the others runs alone, with the whole allowance if need be. */
  void spendOn(String dataFile, Work work) throws IOException {
    if (!fits(turns.readLock(), work) && !fits(turns.writeLock(), () -> runAlone(work))) {
      throw new Refusal(
          "the equality deletes of %s do not fit in the %s MiB that a minion has for them, a third of its heap. Compact the table with rewrite_data_files, or give the minions a larger heap."
              .formatted(dataFile, size >> 20));
    }
  }

  /** Ends the work if there is no room. */
  synchronized void take(long bytes) {
    if (taken + bytes > size) {
      throw new Full();
    }
    taken += bytes;
  }

  synchronized void giveBack(long bytes) {
    taken -= bytes;
  }

  void add(Keeper keeper) {
    keepers.add(keeper);
  }

  void remove(Keeper keeper) {
    keepers.remove(keeper);
  }

  private void runAlone(Work work) throws IOException {
    try {
      // The work that had the turn before may have made room, or loaded the same keys.
      work.run();
    } catch (Full e) {
      keepers.forEach(Keeper::forget);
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
    } catch (Full e) {
      return false;
    } finally {
      turn.unlock();
    }
  }
}
