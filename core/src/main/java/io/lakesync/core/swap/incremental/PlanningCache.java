package io.lakesync.core.swap.incremental;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The cached snapshots of all tables, within a limit in bytes. The longest unused go first. */
public final class PlanningCache {
  /** The one that a controller's runs share. */
  public static final PlanningCache CONTROLLER =
      new PlanningCache(Runtime.getRuntime().maxMemory() / 8);

  private final long maxBytes;
  private final Map<String, Entry> byTable = new LinkedHashMap<>(16, 0.75f, true);

  private record Entry(CachedSnapshot snapshot, long bytes) {}

  public PlanningCache(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  public TablePlanningCache of(String table) {
    return new TablePlanningCache() {
      @Override
      public Optional<CachedSnapshot> get() {
        return find(table);
      }

      @Override
      public void set(Optional<CachedSnapshot> snapshot) {
        replace(table, snapshot.map(given -> new Entry(given, given.heapBytes())));
      }
    };
  }

  public synchronized void forgetTablesExcept(Set<String> tables) {
    byTable.keySet().retainAll(tables);
  }

  /** How much of the heap it takes. */
  public synchronized long bytes() {
    return byTable.values().stream().mapToLong(Entry::bytes).sum();
  }

  private synchronized Optional<CachedSnapshot> find(String table) {
    return Optional.ofNullable(byTable.get(table)).map(Entry::snapshot);
  }

  private synchronized void replace(String table, Optional<Entry> entry) {
    byTable.remove(table);
    entry.filter(given -> given.bytes() <= maxBytes).ifPresent(fits -> byTable.put(table, fits));
    Iterator<Entry> oldestFirst = byTable.values().iterator();
    long excess = bytes() - maxBytes;
    while (excess > 0) {
      excess -= oldestFirst.next().bytes();
      oldestFirst.remove();
    }
  }
}
