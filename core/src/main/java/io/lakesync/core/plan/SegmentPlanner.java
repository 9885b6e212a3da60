package io.lakesync.core.plan;

import static java.util.Objects.requireNonNull;

import io.lakesync.core.Refusal;
import io.lakesync.core.plan.SliceCoverage.CoveredSlices;
import io.lakesync.core.plan.provenance.FileWeights;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Decides which segments to keep, to mask and to build, so that each slice of a snapshot is held
 * exactly once and as little as possible is built. It writes nothing.
 *
 * @param swap the id of the swap that will carry out the plan
 * @param targetSize source bytes per segment
 * @param overweight the true weights of the files that an interrupted swap had not cut finely
 *     enough
 */
public record SegmentPlanner(
    String swap,
    SnapshotWithRecipe version,
    long targetSize,
    SourceFileProbe source,
    FileWeights overweight,
    MaskPlanningInputs masks) {
  /** Keeps the lineage node, compressed, within ZooKeeper's megabyte. */
  private static final int MAX_SEGMENTS = 50_000;

  /** A row group is not cut into parts of less than this size, unless its weight calls for it. */
  private static final long LEAST_PART_OF_A_ROW_GROUP = 1 << 20;

  /** One swap compacts this many full segments, or this share of the table if that is more. */
  private static final int COMPACTED_SEGMENTS = 4;

  private static final int COMPACTED_PERCENT = 2;

  /** Makes the plan from all the snapshot's slices, and all the segments. */
  public Plan plan(List<Slice> listed, Map<String, Provenance.Data> existing) {
    return plan(listed, existing, UnreadSegments.NONE);
  }

  /**
   * Makes the plan.
   *
   * @param listed the slices that the unread segments do not hold, in any order
   * @param existing the other segments that have the version's recipe and layout; where two
   *     overlap, the earlier is kept
   * @throws Refusal if the mirror would have too many segments
   */
  public Plan plan(
      List<Slice> listed, Map<String, Provenance.Data> existing, UnreadSegments unread) {
    Map<String, Provenance.Data> usable = new LinkedHashMap<>(existing);
    if (!overweight.byFile().isEmpty()) {
      usable
          .values()
          .removeIf(data -> data.files().stream().anyMatch(overweight.byFile()::containsKey));
    }
    List<Slice> slices = masks.enabled() ? SliceCoverage.inHalves(listed, usable.values()) : listed;
    long sourceBytes = Slice.totalBytes(slices) + unread.sourceBytes();
    UnchangedPartFinder digests = new UnchangedPartFinder(source.deletedRows(), usable);
    Map<String, Provenance.Data> segments = digests.segmentsAsOf(slices, masks.maskable());
    SliceCoverage coverage = new SliceCoverage(slices, segments, masks.maskable());

    List<SliceGroup> kept = new ArrayList<>();
    List<Slice> unheld = new ArrayList<>(coverage.uncovered());
    List<CoveredSlices> groups = new ArrayList<>();
    for (CoveredSlices covered : withoutCompacted(coverage.covered(), segments, sourceBytes)) {
      if (covered.segments().isEmpty()) {
        unheld.addAll(covered.slices());
      } else if (covered.firstPart().equals(Part.WHOLE) && covered.isComplete()) {
        kept.add(new SliceGroup(List.copyOf(covered.segments().keySet()), covered.slices()));
      } else {
        groups.add(covered);
      }
    }
    FileWeights known =
        FileWeights.highestOf(List.of(FileWeights.recordedBy(existing.values()), overweight));
    PlannedSegmentCollector plan = new PlannedSegmentCollector(swap, version, segments);
    List<SliceGroup> packed = splitAndPack(unheld, kept, known, groups);
    requireWithinLimit(
        unread.names().size()
            + (long) packed.size() * partitions()
            + groups.stream().mapToLong(CoveredSlices::segmentsNeeded).sum());

    plan.keepUnread(unread.names());
    List<Integer> all = IntStream.range(0, partitions()).boxed().toList();
    for (SliceGroup group : packed) {
      group.segments().forEach(name -> plan.keepOrMask(name, group.slices(), List.of()));
      if (group.segments().isEmpty()) {
        plan.build(group.slices(), Part.WHOLE, List.of(), all, overweight, mostWeight());
      }
    }
    groups.forEach(covered -> complete(covered, digests, plan));
    return plan.finish(sourceBytes);
  }

  /**
   * Whether a later plan could merge this segment with others, though none of its slices changes.
   */
  public boolean mayMerge(List<Slice> slices, Provenance.Data segment) {
    return segment.part().equals(Part.WHOLE)
        && new SlicePackerAndSegmentMerger(limits(), segment.liveRows(), segment.weights())
            .isSmall(slices);
  }

  /** Adds the unheld slices that need several parts to the split ones, and packs the others. */
  private List<SliceGroup> splitAndPack(
      List<Slice> unheld, List<SliceGroup> kept, FileWeights known, List<CoveredSlices> split) {
    unheld.sort(SlicePackerAndSegmentMerger.PACKING_ORDER);
    FileFooterSample footers =
        new FileFooterSample(
            unheld.stream().filter(slice -> known.of(slice) == 0).toList(),
            limits(),
            source.size());
    FileWeights weights = FileWeights.highestOf(List.of(known, footers.weights()));
    List<Slice> loose = new ArrayList<>();
    for (Slice slice : unheld) {
      long parts = Math.min(partsFor(slice, weights.of(slice)), footers.mostRows(slice));
      if (parts > 1) {
        requireWithinLimit(parts);
        split.add(
            new CoveredSlices(List.of(slice), Part.ofRows(0, (int) parts), partitions(), Map.of()));
      } else {
        loose.add(slice);
      }
    }
    return new SlicePackerAndSegmentMerger(limits(), masks.liveRows(), weights)
        .arrange(kept, loose);
  }

  private long partsFor(Slice slice, long weight) {
    if (!slice.splittable()) {
      return 1;
    }
    long bySize = Math.round((double) slice.bytes() / limits().bytes());
    if (bySize > 1 && limits().bytes() < LEAST_PART_OF_A_ROW_GROUP) {
      long most =
          Math.max(source.rowGroups().applyAsInt(slice), slice.bytes() / LEAST_PART_OF_A_ROW_GROUP);
      bySize = Math.min(bySize, most);
    }
    return Math.max(bySize, limits().partsByWeight(weight));
  }

  /** Keeps or masks the segments that these slices have, and builds those that they lack. */
  private void complete(
      CoveredSlices covered, UnchangedPartFinder digests, PlannedSegmentCollector plan) {
    List<Slice> slices = covered.slices();
    Map<Part, List<Integer>> missing = covered.missing();
    // With masks, the next change rebuilds no part, so it has no use for the digests.
    List<String> recorded =
        digests.toRecord(
            slices.get(0), covered.firstPart(), !masks.enabled() && !missing.isEmpty());
    covered.segments().keySet().forEach(name -> plan.keepOrMask(name, slices, recorded));
    missing.forEach(
        (part, partitions) ->
            plan.build(slices, part, recorded, partitions, overweight, mostWeight()));
  }

  /**
   * Leaves out the segments that this swap compacts. The partitions of one read go together, since
   * rebuilding any of them reads the rows of all.
   */
  private List<CoveredSlices> withoutCompacted(
      List<CoveredSlices> groups, Map<String, Provenance.Data> segments, long sourceBytes) {
    List<CompactionRule.MaskedRead> reads = new ArrayList<>();
    for (CoveredSlices covered : groups) {
      Map<Part, CompactionRule.MaskedRead> byPart = new LinkedHashMap<>();
      long bytes = Slice.totalBytes(covered.slices()) / covered.firstPart().count();
      covered
          .segments()
          .forEach(
              (name, held) -> {
                CompactionRule.MaskedRead read =
                    byPart.computeIfAbsent(
                        held.part(),
                        first ->
                            new CompactionRule.MaskedRead(
                                new ArrayList<>(), new ArrayList<>(), bytes));
                read.segments().add(name);
                requireNonNull(segments.get(name)).mask().ifPresent(read.masks()::add);
              });
      reads.addAll(byPart.values());
    }
    long portion = Math.max(COMPACTED_SEGMENTS * targetSize, sourceBytes / 100 * COMPACTED_PERCENT);
    Set<String> compacted = masks.compaction().choose(reads, portion);
    return groups.stream().map(covered -> covered.without(compacted)).toList();
  }

  private SegmentSizeLimits limits() {
    return SegmentSizeLimits.of(targetSize, partitions());
  }

  private long mostWeight() {
    return SegmentSizeLimits.TOLERATED_EXCESS * limits().weight();
  }

  private int partitions() {
    return version.layout().partitions();
  }

  private void requireWithinLimit(long segments) {
    if (segments > MAX_SEGMENTS) {
      throw new Refusal(
          "The mirror would have %s segments, and the limit is %s. Raise lakesync.segment.targetSize%s."
              .formatted(
                  segments, MAX_SEGMENTS, partitions() > 1 ? ", or lower numPartitions" : ""));
    }
  }
}
