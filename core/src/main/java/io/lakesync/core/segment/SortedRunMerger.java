package io.lakesync.core.segment;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.io.IOException;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes a dictionary that is too large for the heap. It takes the column's entries as sorted runs,
 * keeps those in a scratch file, and merges them there.
 */
final class SortedRunMerger {
  private final ScratchMemory scratch;
  private final List<SortedDictionary> runs = new ArrayList<>();
  private final IntArrayList runEnds = new IntArrayList();

  /** For each entry, its id within its run, and after the merge its id in the whole. */
  private final IntBuffer ids;

  SortedRunMerger(int entries, ScratchMemory scratch) throws IOException {
    this.scratch = scratch;
    this.ids = scratch.mappedInts(entries);
  }

  /** Takes the next entries, of which there must be some. */
  void add(ValuesWithEntryIds<SortedDictionary> run) throws IOException {
    runs.add(run.values().copyTo(scratch));
    ids.put(run.ids());
    runEnds.add(ids.position());
  }

  ValuesWithEntryIds<SortedDictionary> merge() throws IOException {
    List<IntBuffer> places = new ArrayList<>();
    for (SortedDictionary run : runs) {
      places.add(scratch.mappedInts(run.size()));
    }
    int size = findPlaces(places);
    int entry = 0;
    for (int run = 0; run < runs.size(); run++) {
      IntBuffer place = places.get(run);
      for (int end = runEnds.getInt(run); entry < end; entry++) {
        ids.put(entry, place.get(ids.get(entry)));
      }
    }
    return new ValuesWithEntryIds<>(runs.get(0).join(runs, places, size, scratch), ids);
  }

  /** Gives each run's values their ids among those of all runs, and returns how many differ. */
  private int findPlaces(List<IntBuffer> places) {
    int[] next = new int[runs.size()];
    IntHeapPriorityQueue least =
        new IntHeapPriorityQueue((a, b) -> runs.get(a).compare(next[a], runs.get(b), next[b]));
    for (int run = 0; run < runs.size(); run++) {
      least.enqueue(run);
    }
    int size = 0;
    int last = -1;
    while (!least.isEmpty()) {
      int run = least.firstInt();
      SortedDictionary values = runs.get(run);
      if (last < 0 || last == run || values.compare(next[run], runs.get(last), next[last] - 1) != 0) {
        size++;
      }
      places.get(run).put(next[run]++, size - 1);
      last = run;
      if (next[run] == values.size()) {
        least.dequeueInt();
      } else {
        least.changed();
      }
    }
    return size;
  }
}
