package io.lakesync.core.wire.verify;

import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.lake.api.Snapshot;
import java.util.List;
import java.util.Objects;

/**
 * One minion task's share of a verification. It is stored in ZooKeeper as JSON, so the fields'
 * names are part of the stored format.
 *
 * @param uri where the source was when it began
 * @param goal the stamp of the mirrored snapshot
 * @param schema the Pinot schema that the recipe was made from, as JSON
 * @param checks the units to compare
 * @param layout by whose key the segments were partitioned
 */
public record VerificationTaskPlan(
    String uri,
    Snapshot snapshot,
    SnapshotStamp goal,
    String schema,
    Recipe recipe,
    List<VerificationUnit> checks,
    SegmentLayout layout) {
  /** Accepts null for the layout, which plans stored by an earlier release have. */
  public VerificationTaskPlan {
    layout = Objects.requireNonNullElse(layout, SegmentLayout.NONE);
  }

  /** A plan for a mirror without partitions. */
  public VerificationTaskPlan(
      String uri,
      Snapshot snapshot,
      SnapshotStamp goal,
      String schema,
      Recipe recipe,
      List<VerificationUnit> checks) {
    this(uri, snapshot, goal, schema, recipe, checks, SegmentLayout.NONE);
  }
}
