package io.lakesync.core.plan;

import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.plan.provenance.Provenance;
import java.util.ArrayList;
import java.util.List;

/** Says why a plan can keep none of the segments that queries see. */
public final class FullRebuildExplainer {
  private FullRebuildExplainer() {}

  /** Clauses that follow "because"; none if the segments have the version's recipe and layout. */
  public static List<String> reasons(
      Provenance.Head shown, SnapshotWithRecipe version, SegmentLayout layout) {
    List<String> reasons = new ArrayList<>();
    if (!shown.layout().sort().equals(version.layout().sort())) {
      reasons.add(
          layout.sortedColumn().isEmpty()
              ? "sortedColumn was removed"
              : "sortedColumn is now \"%s\"".formatted(layout.sortedColumn()));
    }
    if (!shown.layout().partitioning().equals(version.layout().partitioning())) {
      reasons.add(
          layout
              .key()
              .map(
                  key ->
                      "segmentPartitionConfig changed, and now has %s partitions of \"%s\""
                          .formatted(key.count(), key.column()))
              .orElse("segmentPartitionConfig was removed"));
    }
    if (!shown.recipe().equals(version.recipe().hash())) {
      reasons.add("the columns, the settings that decide the rows, or the source table changed");
    }
    return reasons;
  }
}
