package io.lakesync.core.segment;

import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.io.IOException;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Several dictionaries merged into one, all in a scratch file.
 *
 * @param places for each part, its values' ids in the union
 */
record DictionaryUnion(SortedDictionary dictionary, List<IntBuffer> places) {
  /** Takes at least one part. All are of one type. */
  static DictionaryUnion of(List<SortedDictionary> parts, ScratchMemory scratch)
      throws IOException {
    List<IntBuffer> places = new ArrayList<>();
    for (SortedDictionary part : parts) {
      places.add(scratch.mappedInts(part.size()));
    }
    int size = findPlaces(parts, places);
    return new DictionaryUnion(parts.get(0).join(parts, places, size, scratch), places);
  }

  /** Gives each part's values their ids among those of all parts, and returns how many differ. */
  private static int findPlaces(List<SortedDictionary> parts, List<IntBuffer> places) {
    int[] next = new int[parts.size()];
    IntHeapPriorityQueue least =
        new IntHeapPriorityQueue((a, b) -> parts.get(a).compare(next[a], parts.get(b), next[b]));
    for (int part = 0; part < parts.size(); part++) {
      if (parts.get(part).size() > 0) {
        least.enqueue(part);
      }
    }
    int size = 0;
    int last = -1;
    while (!least.isEmpty()) {
      int part = least.firstInt();
      SortedDictionary values = parts.get(part);
      if (last < 0
          || last == part
          || values.compare(next[part], parts.get(last), next[last] - 1) != 0) {
        size++;
      }
      places.get(part).put(next[part]++, size - 1);
      last = part;
      if (next[part] == values.size()) {
        least.dequeueInt();
      } else {
        least.changed();
      }
    }
    return size;
  }
}
