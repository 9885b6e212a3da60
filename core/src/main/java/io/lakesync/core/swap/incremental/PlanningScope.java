package io.lakesync.core.swap.incremental;

import io.lakesync.core.plan.UnreadSegments;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.incremental.CachedSnapshot.FullListingAge;
import io.lakesync.lake.api.Slice;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The slices that the planner gets in one run, and the segments that are kept without it. */
public final class PlanningScope {
  final List<SliceOrItsBaseOrLogHalf> slices;
  final List<CachedSliceGroup> unread;
  final FullListingAge age;

  /** The groups among the planner's slices that the source's change has not touched. */
  final List<CachedSliceGroup> untouched;

  PlanningScope(
      List<SliceOrItsBaseOrLogHalf> slices,
      List<CachedSliceGroup> unread,
      List<CachedSliceGroup> untouched,
      FullListingAge age) {
    this.slices = slices;
    this.unread = unread;
    this.untouched = untouched;
    this.age = age;
  }

  /** All of a version's slices, which were listed at this time. */
  public static PlanningScope whole(List<Slice> listed, long now) {
    return new PlanningScope(
        listed.stream().map(SliceOrItsBaseOrLogHalf::whole).toList(),
        List.of(),
        List.of(),
        new FullListingAge(now, 0));
  }

  public List<Slice> slices() {
    return slices.stream().map(SliceOrItsBaseOrLogHalf::planned).toList();
  }

  public UnreadSegments unread() {
    return new UnreadSegments(
        unreadNames(), unread.stream().mapToLong(CachedSliceGroup::sourceBytes).sum());
  }

  /** The view as if the table lacked the unread segments. */
  public LineageAndPlacement withoutUnread(LineageAndPlacement view) {
    Set<String> rest = new HashSet<>(view.visible());
    rest.removeAll(unreadNames());
    return new LineageAndPlacement(view.lineage(), view.placement(), rest);
  }

  private Set<String> unreadNames() {
    Set<String> names = new HashSet<>();
    unread.forEach(group -> names.addAll(group.segments().keySet()));
    return names;
  }
}
