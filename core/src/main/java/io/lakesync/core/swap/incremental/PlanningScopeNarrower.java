package io.lakesync.core.swap.incremental;

import io.lakesync.core.filter.FilteredLakeTable;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.plan.CompactionRule;
import io.lakesync.core.plan.SnapshotWithRecipe;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.SwapStore;
import io.lakesync.core.swap.incremental.CachedSnapshot.FullListingAge;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Applies the log's tail to a cached snapshot, and finds the slices and segments that a plan could
 * do anything with but keep. The planner makes the same plan from those as it would from all.
 *
 * @param unusable the segments that must be rebuilt
 */
public record PlanningScopeNarrower(
    SwapStore store,
    LineageAndPlacement view,
    MirrorDefinition mirror,
    LakeTable source,
    Set<String> unusable,
    CompactionRule compaction) {
  /** A run that needs more slices lists them, and so takes turns with other large listings. */
  private static final int MOST_SLICES = 200_000;

  /**
   * Anyone may upload under a segment's name, so each run reads this many of them again in turn.
   */
  private static final int SEGMENTS_CHECKED = 8;

  /**
   * What leads from the cached snapshot's slices to the new one's.
   *
   * @param removed their keys
   * @param added by their keys
   */
  private record Changes(Set<String> removed, Map<String, Slice> added) {}

  /** Empty if there is any doubt, in which case the run must list and read everything. */
  public Optional<PlanningScope> narrow(CachedSnapshot cached, SnapshotWithRecipe version) {
    if (!cached.suits(mirror, version, compaction.now())
        // The fault that a repair is to mend may be the cache's.
        || !Collections.disjoint(view.visible(), unusable)
        // Only segments that one plan chose together are sure to hold no slice twice.
        || view.lineage().open().isPresent()
        || view.headIfSegmentsMatch(store).isEmpty()
        || !view.hasAllMetadata(store)) {
      return Optional.empty();
    }
    return changes(cached.version, version)
        .flatMap(changes -> apply(changes, cached, version))
        .filter(this::someUnreadSegmentsAreAsCached);
  }

  private Optional<Changes> changes(SnapshotWithRecipe from, SnapshotWithRecipe to) {
    if (from.snapshot().equals(to.snapshot())) {
      return Optional.of(new Changes(Set.of(), Map.of()));
    }
    List<Slice> added = new ArrayList<>();
    Optional<Set<String>> removed;
    try {
      removed =
          FilteredLakeTable.of(source, to.snapshot(), to.recipe(), to.stamp())
              .changedSlices(from.snapshot(), to.snapshot(), List.of(), (s, none) -> added.add(s));
    } catch (LakeException toBeReportedByTheListing) {
      return Optional.empty();
    }
    Map<String, Slice> byKey = new LinkedHashMap<>();
    added.forEach(slice -> byKey.put(source.keyOf(slice), slice));
    return removed.filter(keys -> byKey.size() == added.size()).map(k -> new Changes(k, byKey));
  }

  private Optional<PlanningScope> apply(
      Changes changes, CachedSnapshot cached, SnapshotWithRecipe version) {
    int[] changedKeys =
        CompressedSlices.sortedHashes(
            Stream.concat(changes.removed().stream(), changes.added().keySet().stream()));
    List<CachedSliceGroup> touched = new ArrayList<>();
    List<CachedSliceGroup> untouched = new ArrayList<>();
    List<CachedSliceGroup> unread = new ArrayList<>();
    for (CachedSliceGroup group : cached.groups) {
      if (group.slices().mayHaveAny(changedKeys)) {
        touched.add(group);
      } else {
        (needsPlanning(group) ? untouched : unread).add(group);
      }
    }
    if (listed(touched) + listed(untouched) + changes.added().size() > MOST_SLICES) {
      return Optional.empty();
    }
    List<SliceOrItsBaseOrLogHalf> slices = new ArrayList<>();
    Map<String, Slice> dropped = new HashMap<>();
    for (SliceOrItsBaseOrLogHalf slice : decompress(touched)) {
      String key = source.keyOf(slice.listed());
      boolean isRemoved = changes.removed().contains(key);
      boolean sharesItsKey =
          isRemoved
              ? !dropped.computeIfAbsent(key, first -> slice.listed()).equals(slice.listed())
              : changes.added().containsKey(key);
      if (sharesItsKey) {
        return Optional.empty();
      }
      if (!isRemoved) {
        slices.add(slice);
      }
    }
    slices.addAll(decompress(untouched));
    changes.added().values().forEach(slice -> slices.add(SliceOrItsBaseOrLogHalf.whole(slice)));
    version.requireWithinLimit(listed(cached.groups) - dropped.size() + changes.added().size());
    FullListingAge age = new FullListingAge(cached.age.listedAt(), cached.age.plans() + 1);
    return Optional.of(new PlanningScope(withHalvesJoined(slices), unread, untouched, age));
  }

  private boolean needsPlanning(CachedSliceGroup group) {
    Set<String> segments = group.segments().keySet();
    return segments.isEmpty()
        || group.mayMerge()
        || !view.visible().containsAll(segments)
        || group.masks().stream().anyMatch(compaction::isDue);
  }

  /** Where the planner gets both halves of a slice, it may find a segment that has the whole. */
  private static List<SliceOrItsBaseOrLogHalf> withHalvesJoined(
      List<SliceOrItsBaseOrLogHalf> slices) {
    Map<String, SliceOrItsBaseOrLogHalf> byId = new LinkedHashMap<>();
    for (SliceOrItsBaseOrLogHalf slice : slices) {
      byId.merge(
          slice.listed().id(), slice, (one, other) -> SliceOrItsBaseOrLogHalf.whole(one.listed()));
    }
    return List.copyOf(byId.values());
  }

  private boolean someUnreadSegmentsAreAsCached(PlanningScope scope) {
    List<Map.Entry<String, Integer>> unread = new ArrayList<>();
    scope.unread.forEach(group -> unread.addAll(group.segments().entrySet()));
    Map<String, Integer> expected = new HashMap<>();
    for (int i = 0; i < Math.min(SEGMENTS_CHECKED, unread.size()); i++) {
      Map.Entry<String, Integer> next =
          unread.get(Math.floorMod(scope.age.plans() * SEGMENTS_CHECKED + i, unread.size()));
      expected.put(next.getKey(), next.getValue());
    }
    Map<String, Integer> found = new HashMap<>();
    store
        .records(expected.keySet())
        .forEach(
            (name, record) -> record.provenance().ifPresent(p -> found.put(name, p.hashCode())));
    return found.equals(expected);
  }

  private static long listed(List<CachedSliceGroup> groups) {
    return groups.stream().mapToLong(group -> group.slices().listed()).sum();
  }

  private static List<SliceOrItsBaseOrLogHalf> decompress(List<CachedSliceGroup> groups) {
    return groups.stream().flatMap(group -> group.slices().decompress().stream()).toList();
  }
}
