package io.lakesync.core.plan;

import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.RecordedFilter;
import io.lakesync.core.mirror.columns.ResolvedIngestionFunctions;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.lake.api.Snapshot;
import java.util.BitSet;
import java.util.List;

/** Makes planners for a version whose snapshot and recipe do not matter. */
final class TestPlanner {
  private static final Snapshot SNAPSHOT = new Snapshot("table", "0", "", List.of(), "");
  static final SnapshotWithRecipe VERSION =
      new SnapshotWithRecipe(
          SNAPSHOT,
          SnapshotStamp.of(SNAPSHOT, 0),
          new Recipe(
              "table",
              List.of(),
              TimeColumnAndPruning.NONE,
              ResolvedIngestionFunctions.NONE,
              RecordedFilter.ALL),
          "");

  private TestPlanner() {}

  static SegmentPlanner of(long targetSize, int rowGroups) {
    return new SegmentPlanner(
        "swap",
        VERSION,
        targetSize,
        slice -> rowGroups,
        (slice, part) -> new BitSet(),
        MaskPlanningInputs.OFF);
  }

  /** The provenance that a segment built from the spec would have. */
  static Provenance.Data provenance(SegmentSpec spec) {
    return (Provenance.Data) Provenance.fromMetadata(spec.provenance()).orElseThrow();
  }
}
