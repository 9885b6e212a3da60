package io.lakesync.core.plan;

import io.lakesync.core.plan.provenance.FileWeights;
import io.lakesync.core.plan.provenance.LiveRowShares;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Packs small slices into segments of the target size, and merges the small segments that appends
 * leave behind. A slice counts with the bytes of its live rows, so that segments whose rows are
 * deleted bit by bit are merged too, or with its weight if that is more.
 */
final class SlicePackerAndSegmentMerger {
  /**
   * A tier is the small segments whose sizes lie between two successive powers of this number. It
   * is merged once it has this many, so a row is rewritten only each time its segment grows
   * eightfold.
   */
  private static final int TIER = 8;

  static final Comparator<Slice> PACKING_ORDER =
      Comparator.comparing(Slice::partition).thenComparing(Slice::id);

  private final SegmentSizeLimits limits;
  private final LiveRowShares liveRows;
  private final FileWeights weights;

  SlicePackerAndSegmentMerger(
      SegmentSizeLimits limits, LiveRowShares liveRows, FileWeights weights) {
    this.limits = limits;
    this.liveRows = liveRows;
    this.weights = weights;
  }

  /**
   * Packs the loose slices, which no segment holds yet, and merges the result with the kept
   * segments.
   */
  List<SliceGroup> arrange(List<SliceGroup> kept, List<Slice> loose) {
    List<SliceGroup> groups = new ArrayList<>(kept);
    groups.addAll(pack(loose));
    return mergeTiers(groups);
  }

  /** Fills segments up to the target, in partition order. */
  private List<SliceGroup> pack(List<Slice> slices) {
    List<Slice> sorted = new ArrayList<>(slices);
    sorted.sort(PACKING_ORDER);
    List<SliceGroup> groups = new ArrayList<>();
    int start = 0;
    while (start < sorted.size()) {
      int end = start + 1;
      long bytes = sizeOf(sorted.get(start));
      while (end < sorted.size()
          && end - start < Provenance.MAX_SLICES
          && bytes + sizeOf(sorted.get(end)) <= limits.bytes()) {
        bytes += sizeOf(sorted.get(end++));
      }
      groups.add(SliceGroup.toBuild(sorted.subList(start, end)));
      start = end;
    }
    return groups;
  }

  /** Repacks every full tier, smallest first, so that one merge can go on to fill the next. */
  private List<SliceGroup> mergeTiers(List<SliceGroup> groups) {
    List<SliceGroup> result = new ArrayList<>();
    NavigableMap<Integer, List<SliceGroup>> tiers = new TreeMap<>();
    groups.forEach(group -> addToTierOrFinish(group, 0, tiers, result));
    while (!tiers.isEmpty()) {
      Map.Entry<Integer, List<SliceGroup>> tier = tiers.pollFirstEntry();
      if (tier.getValue().size() < TIER) {
        result.addAll(tier.getValue());
      } else {
        pack(tier.getValue().stream().flatMap(group -> group.slices().stream()).toList())
            .forEach(group -> addToTierOrFinish(group, tier.getKey() + 1, tiers, result));
      }
    }
    return result;
  }

  private void addToTierOrFinish(
      SliceGroup group,
      int lowestUnmergedTier,
      Map<Integer, List<SliceGroup>> tiers,
      List<SliceGroup> done) {
    long bytes = sizeOf(group.slices());
    if (isSmall(group.slices(), bytes) && tierOf(bytes) >= lowestUnmergedTier) {
      tiers.computeIfAbsent(tierOf(bytes), tier -> new ArrayList<>()).add(group);
    } else {
      done.add(group);
    }
  }

  /** Whether the segments of these slices are in a tier. Any two such groups fit in one. */
  boolean isSmall(List<Slice> slices) {
    return isSmall(slices, sizeOf(slices));
  }

  private boolean isSmall(List<Slice> slices, long bytes) {
    return bytes <= limits.bytes() / 2 && slices.size() <= Provenance.MAX_SLICES / 2;
  }

  private long sizeOf(List<Slice> slices) {
    return slices.stream().mapToLong(this::sizeOf).sum();
  }

  private long sizeOf(Slice slice) {
    return limits.sizeOf(liveRows.liveBytes(slice), weights.of(slice));
  }

  private static int tierOf(long size) {
    int tier = 0;
    for (long bytes = size; bytes >= TIER; bytes /= TIER) {
      tier++;
    }
    return tier;
  }
}
