package io.lakesync.core.plan;

import static java.util.Objects.requireNonNull;

import io.lakesync.core.Refusal;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;

/**
 * Decides which segments to keep, to mask and to build, so that each slice of a snapshot is held
 * exactly once and as little as possible is built. It writes nothing.
 *
 * @param swap the id of the swap that will carry out the plan
 * @param targetSize source bytes per segment
 * @param rowGroups counts a slice's row groups; asked only about a large slice that is to be built
 * @param deletedRows reads a part's deletes; asked only about a split slice that is new
 */
public record SegmentPlanner(
    String swap,
    SnapshotWithRecipe version,
    long targetSize,
    ToIntFunction<Slice> rowGroups,
    BiFunction<Slice, Part, BitSet> deletedRows,
    MaskPlanningInputs masks) {
  /** Keeps the lineage node, compressed, within ZooKeeper's megabyte. */
  private static final int MAX_SEGMENTS = 50_000;

  /** Parquet's usual row group. At this target or above, a larger file surely has several. */
  private static final long USUAL_ROW_GROUP = 128L << 20;

  /** One swap compacts this many full segments, or this share of the table if that is more. */
  private static final int COMPACTED_SEGMENTS = 4;

  private static final int COMPACTED_PERCENT = 2;

  /**
   * Makes the plan.
   *
   * @param existing the segments that have the version's recipe; where two overlap, the earlier is
   *     kept
   * @param partitions present if each segment is to hold only one of Pinot's partitions
   * @throws Refusal if the mirror would have too many segments
   */
  public Plan plan(
      List<Slice> listed,
      Map<String, Provenance.Data> existing,
      Optional<PinotPartitionsBySlice> partitions) {
    List<Slice> slices =
        masks.enabled() ? SliceCoverage.inHalves(listed, existing.values()) : listed;
    long sourceBytes = Slice.totalBytes(slices);
    PartDeleteDigests digests = new PartDeleteDigests(deletedRows, existing);
    Map<String, Provenance.Data> segments = digests.segmentsAsOf(slices, masks.maskable());
    SliceCoverage coverage = new SliceCoverage(slices, segments, masks.maskable());
    Set<String> compacted = toCompact(coverage, segments, sourceBytes);

    List<SliceGroup> kept = new ArrayList<>();
    List<Slice> unheld = new ArrayList<>(coverage.uncovered());
    List<SliceCoverage.CoveredSlices> split = new ArrayList<>();
    for (SliceCoverage.CoveredSlices covered : coverage.covered()) {
      Map<String, Part> holders = new LinkedHashMap<>(covered.segments());
      holders.keySet().removeIf(compacted::contains);
      if (holders.isEmpty()) {
        unheld.addAll(covered.slices());
      } else if (covered.parts() > 1) {
        split.add(new SliceCoverage.CoveredSlices(covered.slices(), covered.parts(), holders));
      } else {
        holders.keySet().forEach(name -> kept.add(SliceGroup.kept(name, covered.slices())));
      }
    }
    List<Slice> loose = new ArrayList<>();
    for (Slice slice : unheld) {
      int parts = partsFor(slice);
      if (parts > 1) {
        split.add(new SliceCoverage.CoveredSlices(List.of(slice), parts, Map.of()));
      } else {
        loose.add(slice);
      }
    }

    PlannedSegmentCollector plan = new PlannedSegmentCollector(swap, version, segments);
    for (SliceGroup group : pack(kept, loose, partitions)) {
      group
          .segment()
          .ifPresentOrElse(
              name -> plan.keepOrMask(name, group.slices(), List.of()),
              () -> plan.build(group.slices(), Part.WHOLE, List.of()));
    }
    split.forEach(covered -> planParts(covered, digests, plan));
    requireWithinLimit(plan.size());
    return plan.finish(sourceBytes);
  }

  private void planParts(
      SliceCoverage.CoveredSlices covered,
      PartDeleteDigests digests,
      PlannedSegmentCollector plan) {
    List<Part> missing = covered.missingParts();
    // With masks, the next change rebuilds no part, so it has no use for the digests.
    List<String> recorded =
        digests.toRecord(
            covered.slices().get(0), covered.parts(), !masks.enabled() && !missing.isEmpty());
    covered.segments().keySet().forEach(name -> plan.keepOrMask(name, covered.slices(), recorded));
    missing.forEach(part -> plan.build(covered.slices(), part, recorded));
  }

  private Set<String> toCompact(
      SliceCoverage coverage, Map<String, Provenance.Data> segments, long sourceBytes) {
    Map<String, Provenance.Mask> masked = new LinkedHashMap<>();
    Map<String, Long> bytes = new HashMap<>();
    for (SliceCoverage.CoveredSlices covered : coverage.covered()) {
      for (String name : covered.segments().keySet()) {
        requireNonNull(segments.get(name)).mask().ifPresent(mask -> masked.put(name, mask));
        bytes.put(name, Slice.totalBytes(covered.slices()) / covered.parts());
      }
    }
    long portion = Math.max(COMPACTED_SEGMENTS * targetSize, sourceBytes / 100 * COMPACTED_PERCENT);
    return masks.compaction().choose(masked, name -> bytes.getOrDefault(name, 0L), portion);
  }

  private List<SliceGroup> pack(
      List<SliceGroup> kept, List<Slice> loose, Optional<PinotPartitionsBySlice> partitions) {
    SlicePackerAndSegmentMerger packer =
        new SlicePackerAndSegmentMerger(targetSize, masks.liveRows());
    return partitions
        .map(known -> new PinotPartitionSlicePacker(packer, known).arrange(kept, loose))
        .orElseGet(() -> packer.arrange(kept, loose));
  }

  private int partsFor(Slice slice) {
    int bySize = Math.toIntExact(Math.round((double) slice.bytes() / targetSize));
    if (!slice.splittable() || bySize <= 1) {
      return 1;
    }
    return targetSize >= USUAL_ROW_GROUP ? bySize : Math.min(bySize, rowGroups.applyAsInt(slice));
  }

  private static void requireWithinLimit(int segments) {
    if (segments > MAX_SEGMENTS) {
      throw new Refusal(
          "The mirror would have %s segments, and the limit is %s. Raise lakesync.segment.targetSize."
              .formatted(segments, MAX_SEGMENTS));
    }
  }
}
