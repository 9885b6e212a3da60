package io.lakesync.core.segment;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes a dictionary that is too large for the heap. It takes the column's entries as sorted runs,
 * keeps those in a scratch file, and merges them there.
 */
final class ExternalSortDictionaryBuilder {
  private final ScratchMemory scratch;
  private final List<SortedDictionary> runs = new ArrayList<>();
  private final IntArrayList runEnds = new IntArrayList();

  /** For each entry, its id within its run, and after the merge its id in the whole. */
  private final IntBuffer ids;

  ExternalSortDictionaryBuilder(int entries, ScratchMemory scratch) throws IOException {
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
    DictionaryUnion union = DictionaryUnion.of(runs, scratch);
    int entry = 0;
    for (int run = 0; run < runs.size(); run++) {
      IntBuffer place = union.places().get(run);
      for (int end = runEnds.getInt(run); entry < end; entry++) {
        ids.put(entry, place.get(ids.get(entry)));
      }
    }
    return new ValuesWithEntryIds<>(union.dictionary(), ids);
  }
}
