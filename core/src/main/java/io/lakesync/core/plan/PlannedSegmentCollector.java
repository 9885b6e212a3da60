package io.lakesync.core.plan;

import static java.util.Objects.requireNonNull;

import io.lakesync.core.Hashes;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.wire.MaskSpec;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects the planner's decisions, and gives each new segment its name and provenance. */
final class PlannedSegmentCollector {
  private final String swap;
  private final SnapshotWithRecipe version;
  private final String recipe;
  private final Map<String, Provenance.Data> existing;
  private final Set<String> keep = new HashSet<>();
  private final List<SegmentSpec> builds = new ArrayList<>();
  private final List<MaskSpec> masks = new ArrayList<>();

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
          new MaskSpec(
              SegmentNames.masked(swap, nextNumber(), segment),
              segment,
              changed,
              before.part(),
              before.showing(slices, partDeletes).toMetadata()));
    }
  }

  void build(List<Slice> slices, Part part, List<String> partDeletes) {
    Provenance provenance =
        new Provenance.Data(recipe, List.of(), part, version.partitioning())
            .showing(slices, partDeletes);
    builds.add(
        new SegmentSpec(
            SegmentNames.data(swap, nextNumber()), slices, part, provenance.toMetadata()));
  }

  /** How many data segments the mirror will have. */
  int size() {
    return keep.size() + nextNumber();
  }

  Plan finish(long sourceBytes) {
    return new Plan(swap, version, keep, builds, masks, sourceBytes);
  }

  private int nextNumber() {
    return builds.size() + masks.size();
  }
}
