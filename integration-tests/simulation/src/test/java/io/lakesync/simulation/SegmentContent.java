package io.lakesync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/**
 * What a segment of the model holds.
 *
 * @param recipe its recipe and layout
 * @param stored the rows of its base, in the order in which they were read
 * @param hiddenSince when each hidden row was first masked, by its index in the stored rows
 * @param shown the rows that a query gets
 */
record SegmentContent(
    String recipe, List<Integer> stored, Map<Integer, Long> hiddenSince, BitSet shown) {
  static SegmentContent built(String recipe, List<Integer> rows) {
    BitSet shown = new BitSet();
    rows.forEach(shown::set);
    assertThat(shown.cardinality()).as("distinct rows in a segment").isEqualTo(rows.size());
    return new SegmentContent(recipe, rows, Map.of(), shown);
  }

  /** The same base under another mask. */
  SegmentContent withMask(RoaringBitmap mask, long now) {
    BitSet rest = new BitSet();
    stored.forEach(rest::set);
    Map<Integer, Long> since = new HashMap<>();
    for (int index : mask) {
      rest.clear(stored.get(index));
      since.put(index, hiddenSince.getOrDefault(index, now));
    }
    return new SegmentContent(recipe, stored, since, rest);
  }

  RoaringBitmap mask() {
    RoaringBitmap mask = new RoaringBitmap();
    hiddenSince.keySet().forEach(mask::add);
    return mask;
  }
}
