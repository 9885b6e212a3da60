package io.lakesync.executor.work;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * A semaphore with a total limit and a lower limit for each table, so that a table whose source
 * hangs leaves permits for the others. A table that holds none can always get one permit.
 */
final class PerTableSemaphore {
  private final int perTable;
  private final int total;

  /** In order of arrival, granted or not. */
  private final List<Claim> claims = new ArrayList<>();

  private static final class Claim {
    final String table;
    final int amount;
    boolean granted;

    Claim(String table, int amount) {
      this.table = table;
      this.amount = amount;
    }
  }

  PerTableSemaphore(int perTable, int total) {
    this.perTable = perTable;
    this.total = total;
  }

  /** All tables together may take 50% more than one. */
  static PerTableSemaphore withReserve(int perTable) {
    return new PerTableSemaphore(perTable, perTable + (perTable + 1) / 2);
  }

  /**
   * Holds permits while the work runs, waiting if need be. The amount is capped at one table's
   * limit.
   */
  <T> T within(String table, long amount, Callable<T> work) throws Exception {
    Claim claim = new Claim(table, (int) Math.min(amount, perTable));
    try {
      acquire(claim);
      return work.call();
    } finally {
      release(claim);
    }
  }

  private synchronized void acquire(Claim claim) throws InterruptedException {
    claims.add(claim);
    grant();
    while (!claim.granted) {
      wait();
    }
  }

  private synchronized void release(Claim claim) {
    claims.remove(claim);
    grant();
  }

  /** Grants the oldest claims first, but skips those that do not fit. */
  private void grant() {
    for (Claim claim : claims) {
      claim.granted = claim.granted || fits(claim);
    }
    notifyAll();
  }

  private boolean fits(Claim wanted) {
    int byAll = wanted.amount;
    int byTable = wanted.amount;
    for (Claim claim : claims) {
      if (claim.granted) {
        byAll += claim.amount;
        byTable += claim.table.equals(wanted.table) ? claim.amount : 0;
      }
    }
    return byTable == 1 || (byAll <= total && byTable <= perTable);
  }
}
