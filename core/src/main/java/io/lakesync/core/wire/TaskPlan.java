package io.lakesync.core.wire;

import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.lake.api.Snapshot;
import java.util.List;

/**
 * One minion task's share of a swap's plan. With the table's credentials, it is all that the minion
 * needs. It is stored in ZooKeeper as JSON, so the fields' names are part of the stored format.
 *
 * @param uri where the source was when the plan was made
 * @param goal what the swap's head records about the snapshot
 * @param schema the Pinot schema that the recipe was made from, as JSON
 * @param orders the segments to build
 */
public record TaskPlan(
    String uri,
    Snapshot snapshot,
    SnapshotStamp goal,
    String schema,
    Recipe recipe,
    List<SegmentSpec> orders) {
  /** A minion refuses a plan of a later format, since it may read the source by older rules. */
  public static final int FORMAT = 3;
}
