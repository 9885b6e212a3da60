package io.lakesync.core.plan;

import io.lakesync.core.Hashes;
import io.lakesync.core.Refusal;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;

/**
 * Decides which segments to keep and which to build, so that each slice of a snapshot is held
 * exactly once and as little as possible is built. It reads and writes nothing.
 *
 * @param swap the id of the swap that will carry out the plan
 * @param targetSize source bytes per segment
 * @param rowGroups counts a slice's row groups; asked only about a large slice that is to be built
 */
public record SegmentPlanner(
    String swap, MirrorVersion version, long targetSize, ToIntFunction<Slice> rowGroups) {
  /** Keeps the lineage node, compressed, within ZooKeeper's megabyte. */
  private static final int MAX_SEGMENTS = 50_000;

  /** Parquet's usual row group. At this target or above, a larger file surely has several. */
  private static final long USUAL_ROW_GROUP = 128L << 20;

  /**
   * Makes the plan.
   *
   * @param existing the segments that have the version's recipe; where two overlap, the earlier is
   *     kept
   * @param partitions present if each segment is to hold only one of Pinot's partitions
   * @throws Refusal if the mirror would have too many segments
   */
  public Plan plan(
      List<Slice> slices,
      Map<String, Provenance.Data> existing,
      Optional<SlicePartitions> partitions) {
    Coverage coverage = new Coverage(slices, existing);
    List<SliceGroup> kept = new ArrayList<>();
    List<Slice> loose = new ArrayList<>();
    List<Coverage.CoveredSlices> split = new ArrayList<>();
    for (Coverage.CoveredSlices covered : coverage.covered()) {
      if (covered.parts() > 1) {
        split.add(covered);
      } else {
        covered
            .segments()
            .keySet()
            .forEach(name -> kept.add(SliceGroup.kept(name, covered.slices())));
      }
    }
    for (Slice slice : coverage.uncovered()) {
      int parts = partsFor(slice);
      if (parts > 1) {
        split.add(new Coverage.CoveredSlices(List.of(slice), parts, Map.of()));
      } else {
        loose.add(slice);
      }
    }

    String recipe = version.recipe().hash();
    Set<String> keep = new HashSet<>();
    List<SegmentSpec> builds = new ArrayList<>();
    for (SliceGroup group : pack(kept, loose, partitions)) {
      group
          .segment()
          .ifPresentOrElse(
              keep::add, () -> builds.add(spec(builds.size(), group.slices(), Part.WHOLE, recipe)));
    }
    for (Coverage.CoveredSlices covered : split) {
      keep.addAll(covered.segments().keySet());
      covered
          .missingParts()
          .forEach(part -> builds.add(spec(builds.size(), covered.slices(), part, recipe)));
    }
    requireWithinLimit(keep.size() + builds.size());
    return new Plan(swap, version, keep, builds, slices.stream().mapToLong(Slice::bytes).sum());
  }

  private List<SliceGroup> pack(
      List<SliceGroup> kept, List<Slice> loose, Optional<SlicePartitions> partitions) {
    SlicePacker packer = new SlicePacker(targetSize);
    return partitions
        .map(known -> new PartitionPacker(packer, known).arrange(kept, loose))
        .orElseGet(() -> packer.arrange(kept, loose));
  }

  private int partsFor(Slice slice) {
    int bySize = Math.toIntExact(Math.round((double) slice.bytes() / targetSize));
    if (!slice.splittable() || bySize <= 1) {
      return 1;
    }
    return targetSize >= USUAL_ROW_GROUP ? bySize : Math.min(bySize, rowGroups.applyAsInt(slice));
  }

  private SegmentSpec spec(int number, List<Slice> slices, Part part, String recipe) {
    List<String> hashes = slices.stream().map(Hashes::ofSlice).toList();
    Provenance provenance = new Provenance.Data(recipe, hashes, part, version.partitioning());
    return new SegmentSpec(SegmentNames.data(swap, number), slices, part, provenance.toMetadata());
  }

  private static void requireWithinLimit(int segments) {
    if (segments > MAX_SEGMENTS) {
      throw new Refusal(
          "The mirror would have %s segments, and the limit is %s. Raise lakesync.segment.targetSize."
              .formatted(segments, MAX_SEGMENTS));
    }
  }
}
