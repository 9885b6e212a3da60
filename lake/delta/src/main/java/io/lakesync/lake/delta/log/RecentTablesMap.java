package io.lakesync.lake.delta.log;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A thread-safe map that keeps only the entries of the tables that were used last. */
final class RecentTablesMap<V> {
  private static final int MAX_TABLES = 256;

  private final Map<String, V> entries = new LinkedHashMap<>(16, 0.75f, true);

  synchronized @Nullable V get(String table) {
    return entries.get(table);
  }

  synchronized void put(String table, V value) {
    entries.put(table, value);
    if (entries.size() > MAX_TABLES) {
      entries.remove(entries.keySet().iterator().next());
    }
  }
}
