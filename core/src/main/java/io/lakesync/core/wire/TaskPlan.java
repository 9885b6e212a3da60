package io.lakesync.core.wire;

import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.lake.api.Snapshot;
import java.util.List;
import java.util.Objects;

/**
 * One minion task's share of a swap's plan. With the table's credentials, it is all that the minion
 * needs. It is stored in ZooKeeper as JSON, so the fields' names are part of the stored format.
 *
 * @param uri where the source was when the plan was made
 * @param goal what the swap's head records about the snapshot
 * @param schema the Pinot schema that the recipe was made from, as JSON
 * @param orders the reads to build segments from
 * @param masks the masked segments to make
 * @param rowMaps whether the built segments get what a later mask needs
 * @param layout the sort and the partitioning to build with, whatever the table says by then
 */
public record TaskPlan(
    String uri,
    Snapshot snapshot,
    SnapshotStamp goal,
    String schema,
    Recipe recipe,
    List<SegmentSpec> orders,
    List<MaskedSegmentSpec> masks,
    boolean rowMaps,
    SegmentLayout layout) {
  /** A minion refuses a plan of a later format, since it may read the source by older rules. */
  public static final int FORMAT = 5;

  /** Accepts null for the masks and the layout, which plans stored by an earlier release have. */
  public TaskPlan {
    masks = Objects.requireNonNullElse(masks, List.of());
    layout = Objects.requireNonNullElse(layout, SegmentLayout.NONE);
  }

  /** A plan for a mirror without masks, sorting or partitions. */
  public TaskPlan(
      String uri,
      Snapshot snapshot,
      SnapshotStamp goal,
      String schema,
      Recipe recipe,
      List<SegmentSpec> orders) {
    this(uri, snapshot, goal, schema, recipe, orders, List.of(), false, SegmentLayout.NONE);
  }
}
