package io.lakesync.core.swap;

import io.lakesync.core.Hashes;
import io.lakesync.core.plan.SnapshotWithRecipe;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SegmentNames;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A table's lineage and placement, as they stood together at one instant.
 *
 * @param visible the segments that queries see
 */
public record LineageAndPlacement(
    Lineage lineage, SegmentPlacement placement, Set<String> visible) {
  /** Reads the lineage before and after the placement, until the two reads agree. */
  public static LineageAndPlacement of(SwapStore store) {
    Lineage lineage = store.lineage();
    while (true) {
      SegmentPlacement placement = store.placement();
      Lineage again = store.lineage();
      if (again.equals(lineage)) {
        return new LineageAndPlacement(lineage, placement, lineage.visible(placement.segments()));
      }
      lineage = again;
    }
  }

  /** Whether queries see exactly this version, with no segment or base missing, and none added. */
  public boolean shows(SnapshotWithRecipe version, SwapStore store) {
    return headRecords(version, store) && hasAllMetadata(store);
  }

  /** Whether the visible head was built for this version, and for exactly the visible segments. */
  public boolean headRecords(SnapshotWithRecipe version, SwapStore store) {
    return headIfSegmentsMatch(store).filter(version::isRecordedBy).isPresent();
  }

  /** Whether the visible segments and their bases all have metadata. */
  public boolean hasAllMetadata(SwapStore store) {
    Set<String> recorded = store.recordedSegments();
    return recorded.containsAll(visible) && recorded.containsAll(SegmentNames.basesOf(visible));
  }

  /**
   * The visible head's provenance, if the visible segments are exactly the set that it was built
   * for.
   */
  public Optional<Provenance.Head> headIfSegmentsMatch(SwapStore store) {
    return head(store).filter(head -> head.shape().equals(Hashes.ofSegmentNames(visible)));
  }

  /** The provenance of the head that queries see. */
  public Optional<Provenance.Head> head(SwapStore store) {
    List<String> heads = visible.stream().filter(SegmentNames::isHead).toList();
    return store.records(heads).values().stream()
        .flatMap(record -> record.provenance().stream())
        .flatMap(p -> p instanceof Provenance.Head head ? Stream.of(head) : Stream.empty())
        .max(Comparator.comparingLong(head -> head.stamp().asOf()));
  }

  /** The open swap's segments that have been uploaded. */
  public List<String> uploaded() {
    return lineage.open().stream()
        .flatMap(swap -> swap.hidden().stream())
        .filter(placement.segments()::contains)
        .toList();
  }

  /** The segments that queries see, and those that the open swap is to add. */
  public Set<String> visibleOrAwaited() {
    Set<String> segments = new HashSet<>(visible);
    lineage.open().ifPresent(swap -> segments.addAll(swap.hidden()));
    return segments;
  }

  /** Whether a plan made from the other view is still good. Tombstones may have come and gone. */
  boolean isEquivalentTo(LineageAndPlacement other) {
    return visible.equals(other.visible) && lineage.open().equals(other.lineage.open());
  }
}
