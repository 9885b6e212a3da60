package io.lakesync.core.plan;

import static java.util.Objects.requireNonNull;

import io.lakesync.core.Hashes;
import io.lakesync.core.plan.provenance.FileWeights;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.wire.MaskedSegmentSpec;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Collects the planner's decisions, and gives each new segment its name and provenance. */
final class PlannedSegmentCollector {
  private final String swap;
  private final SnapshotWithRecipe version;
  private final String recipe;
  private final Map<String, Provenance.Data> existing;
  private final Set<String> keep = new HashSet<>();
  private final List<SegmentSpec> builds = new ArrayList<>();
  private final List<MaskedSegmentSpec> masks = new ArrayList<>();
  private int named;

  PlannedSegmentCollector(
      String swap, SnapshotWithRecipe version, Map<String, Provenance.Data> existing) {
    this.swap = swap;
    this.version = version;
    this.recipe = version.recipe().hash();
    this.existing = existing;
  }

  /** Keeps a segment that shows exactly these slices, or else replaces it with a mask that does. */
  void keepOrMask(String segment, List<Slice> slices, List<String> partDeletes) {
    Provenance.Data before = requireNonNull(existing.get(segment));
    Set<String> shown = Set.copyOf(before.slices());
    List<Slice> changed =
        slices.stream().filter(slice -> !shown.contains(Hashes.ofSlice(slice))).toList();
    if (changed.isEmpty() && slices.size() == shown.size()) {
      keep.add(segment);
    } else {
      masks.add(
          new MaskedSegmentSpec(
              SegmentNames.masked(swap, named++, segment),
              segment,
              changed,
              before.part(),
              before.showing(slices, partDeletes).toMetadata()));
    }
  }

  /** Builds one segment with all these rows, however many they are. */
  void build(List<Slice> slices, Part part, List<String> partDeletes) {
    build(slices, part, partDeletes, List.of(0), FileWeights.NONE, 0);
  }

  /**
   * Builds a segment for each of these partitions, from one read.
   *
   * @param leastWeights the weights that the segments are to record, unless the build finds higher
   */
  void build(
      List<Slice> slices,
      Part part,
      List<String> partDeletes,
      List<Integer> partitions,
      FileWeights leastWeights,
      long mostWeight) {
    Provenance first =
        new Provenance.Data(recipe, List.of(), part, version.layout())
            .showing(slices, partDeletes)
            .inPartition(partitions.get(0))
            .withWeights(leastWeights);
    NavigableMap<Integer, String> names = new TreeMap<>();
    partitions.forEach(partition -> names.put(partition, SegmentNames.data(swap, named++)));
    builds.add(
        new SegmentSpec(
            names.firstEntry().getValue(), slices, part, first.toMetadata(), names, mostWeight));
  }

  void keepUnread(Set<String> segments) {
    keep.addAll(segments);
  }

  Plan finish(long sourceBytes) {
    return new Plan(swap, version, keep, builds, masks, sourceBytes);
  }
}
