package io.lakesync.core.segment;

import java.nio.IntBuffer;

/**
 * A column's values, and the way from its entries to them.
 *
 * @param ids for each entry, the id of its value
 */
record ValuesWithEntryIds<V extends ColumnValuesById>(V values, IntBuffer ids) {
  /** Replaces the first of these entries' numbers by their ids. */
  void toIds(int[] entries, int count) {
    if (ids.hasArray()) {
      int[] table = ids.array();
      for (int i = 0; i < count; i++) {
        entries[i] = table[entries[i]];
      }
    } else {
      for (int i = 0; i < count; i++) {
        entries[i] = ids.get(entries[i]);
      }
    }
  }
}
