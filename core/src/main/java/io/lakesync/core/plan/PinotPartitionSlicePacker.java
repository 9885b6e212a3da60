package io.lakesync.core.plan;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;

import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Packs a table that has a {@code segmentPartitionConfig}. One segment with several partitions
 * fails every query with a partition hint, so slices share a segment only within one partition.
 *
 * <p>A new slice's partition is unknown, so it is first built alone. Later swaps merge it.
 */
final class PinotPartitionSlicePacker {
  /** The most segments that keeping new slices apart may add to one swap. */
  static final int MAX_EXTRA_SEGMENTS = 2000;

  private final SlicePackerAndSegmentMerger packer;
  private final PinotPartitionsBySlice partitions;

  PinotPartitionSlicePacker(SlicePackerAndSegmentMerger packer, PinotPartitionsBySlice partitions) {
    this.packer = packer;
    this.partitions = partitions;
  }

  /** As {@link SlicePackerAndSegmentMerger#arrange}, for each partition by itself. */
  List<SliceGroup> arrange(List<SliceGroup> kept, List<Slice> loose) {
    Map<Boolean, List<Slice>> byKnown = loose.stream().collect(partitioningBy(partitions::knows));
    List<SliceGroup> groups = new ArrayList<>(kept);
    groups.addAll(
        packEach(byKnown.getOrDefault(true, List.of()), slice -> partitions.of(List.of(slice))));
    List<SliceGroup> result = new ArrayList<>(keptApart(byKnown.getOrDefault(false, List.of())));
    groups.stream()
        .collect(groupingBy(group -> partitions.of(group.slices()), TreeMap::new, toList()))
        .values()
        .forEach(ofOnePartition -> result.addAll(packer.mergeTiers(ofOnePartition)));
    return result;
  }

  /**
   * Gives each slice a segment of its own. If that makes too many, packs them by the source's
   * partitions, which often match Pinot's.
   */
  private List<SliceGroup> keptApart(List<Slice> slices) {
    List<SliceGroup> fewest = packer.pack(slices);
    int most = fewest.size() + MAX_EXTRA_SEGMENTS;
    List<SliceGroup> apart = packEach(slices, slices.size() <= most ? Slice::id : Slice::partition);
    return apart.size() <= most ? apart : fewest;
  }

  private <K extends Comparable<K>> List<SliceGroup> packEach(
      List<Slice> slices, Function<Slice, K> key) {
    return slices.stream().collect(groupingBy(key, TreeMap::new, toList())).values().stream()
        .flatMap(alike -> packer.pack(alike).stream())
        .toList();
  }
}
