package io.lakesync.core.swap.incremental;

import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.plan.SnapshotWithRecipe;
import java.time.Duration;
import java.util.List;

/** All the slices of the version that a mirror was last planned for, by segment. Immutable. */
public final class CachedSnapshot {
  /** Whatever the log's tail cannot tell, such as a lost file, comes to light within this time. */
  private static final Duration LONGEST_WITHOUT_LISTING = Duration.ofDays(1);

  final SnapshotWithRecipe version;
  final List<CachedSliceGroup> groups;
  final FullListingAge age;
  private final MirrorDefinition mirror;

  /**
   * How long ago the source's files were all listed.
   *
   * @param listedAt in epoch milliseconds
   * @param plans how many plans have been made from the cache since
   */
  record FullListingAge(long listedAt, long plans) {}

  CachedSnapshot(
      MirrorDefinition mirror,
      SnapshotWithRecipe version,
      List<CachedSliceGroup> groups,
      PlanningScope scope) {
    this.mirror = mirror;
    this.version = version;
    this.groups = List.copyOf(groups);
    this.age = scope.age;
  }

  /** Whether the same files would give the same slices and segments for this version too. */
  boolean suits(MirrorDefinition now, SnapshotWithRecipe next, long time) {
    return mirror.equals(now)
        && version.recipe().hash().equals(next.recipe().hash())
        && (!next.recipe().selection().dated() || version.stamp().day().equals(next.stamp().day()))
        && time - age.listedAt() < LONGEST_WITHOUT_LISTING.toMillis();
  }

  long heapBytes() {
    // The columns' objects take a few times as much as their text.
    long definition = 8L * (mirror.schema().length() + version.snapshot().readState().length());
    return definition + groups.stream().mapToLong(CachedSliceGroup::heapBytes).sum();
  }
}
