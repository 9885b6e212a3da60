package io.lakesync.core.plan;

import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.RecordedFilter;
import io.lakesync.core.mirror.columns.ResolvedIngestionFunctions;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.core.plan.provenance.FileWeights;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.RecordedLayout;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.api.Snapshot;
import java.util.BitSet;
import java.util.List;

/** Makes planners for a version whose snapshot and recipe do not matter. */
public final class TestPlanner {
  private static final Snapshot SNAPSHOT = new Snapshot("table", "0", "", List.of(), "");
  public static final SnapshotWithRecipe VERSION =
      new SnapshotWithRecipe(
          SNAPSHOT,
          SnapshotStamp.of(SNAPSHOT, 0),
          new Recipe(
              "table",
              List.of(),
              TimeColumnAndPruning.NONE,
              ResolvedIngestionFunctions.NONE,
              RecordedFilter.ALL),
          RecordedLayout.NONE);

  private TestPlanner() {}

  static SnapshotWithRecipe version(int partitions) {
    RecordedLayout layout = new RecordedLayout("", partitions == 1 ? "" : "key", partitions);
    return new SnapshotWithRecipe(SNAPSHOT, VERSION.stamp(), VERSION.recipe(), layout);
  }

  static SegmentPlanner of(long targetSize, int rowGroups) {
    return new SegmentPlanner(
        "swap",
        VERSION,
        targetSize,
        ordinaryFiles(rowGroups),
        FileWeights.NONE,
        MaskPlanningInputs.OFF);
  }

  /** A source whose files weigh less than their size. */
  static SourceFileProbe ordinaryFiles(int rowGroups) {
    return new SourceFileProbe(
        TestPlanner::ordinarySize, slice -> rowGroups, (slice, part) -> new BitSet());
  }

  /** As TPC-H lineitem in Snappy Parquet, but with no fewer than 400 rows. */
  static SliceSize ordinarySize(Slice slice) {
    long rows = Math.max(400, slice.bytes() / 36);
    return new SliceSize(rows, 153 * rows, 31 * rows);
  }

  /** The provenance that a segment built from the spec would have. */
  static Provenance.Data provenance(SegmentSpec spec) {
    return (Provenance.Data) Provenance.fromMetadata(spec.provenance()).orElseThrow();
  }
}
