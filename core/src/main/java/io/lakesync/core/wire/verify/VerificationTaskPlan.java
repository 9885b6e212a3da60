package io.lakesync.core.wire.verify;

import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.lake.api.Snapshot;
import java.util.List;

/**
 * One minion task's share of a verification. It is stored in ZooKeeper as JSON, so the fields'
 * names are part of the stored format.
 *
 * @param uri where the source was when it began
 * @param goal the stamp of the mirrored snapshot
 * @param schema the Pinot schema that the recipe was made from, as JSON
 * @param checks the units to compare
 */
public record VerificationTaskPlan(
    String uri,
    Snapshot snapshot,
    SnapshotStamp goal,
    String schema,
    Recipe recipe,
    List<VerificationUnit> checks) {}
