package io.lakesync.generator.pinot;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.helix.HelixDataAccessor;

/**
 * Keeps the comparison of a large table's ideal state and external view until either changes. One
 * commit asks for it a dozen times, and decoding the two takes time for each segment.
 */
final class IdealStateVsExternalViewCache {
  /** With fewer, reading the two is as quick as asking whether they have changed. */
  private static final int LEAST_SEGMENTS = 100;

  private final Map<String, IdealStateViewComparison> byTable = new ConcurrentHashMap<>();

  IdealStateViewComparison getOrRead(
      HelixDataAccessor helix, String table, Supplier<IdealStateViewComparison> read) {
    IdealStateViewComparison known = byTable.get(table);
    if (known != null && known.isCurrent(helix, table)) {
      return known;
    }
    byTable.remove(table);
    IdealStateViewComparison fresh = read.get();
    if (fresh.segments() >= LEAST_SEGMENTS) {
      byTable.put(table, fresh);
    }
    return fresh;
  }

  void forgetTablesExcept(Set<String> tables) {
    byTable.keySet().retainAll(tables);
  }
}
