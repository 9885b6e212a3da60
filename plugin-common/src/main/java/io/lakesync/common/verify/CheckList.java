package io.lakesync.common.verify;

import io.lakesync.common.columns.Recipe;
import io.lakesync.common.provenance.Goal;
import io.lakesync.lake.api.Snapshot;
import java.util.List;

/**
 * One task's share of a verification.
 *
 * @param uri where the source was when it began
 * @param schema the Pinot schema that the recipe was made from, as JSON
 */
public record CheckList(
    String uri, Snapshot snapshot, Goal goal, String schema, Recipe recipe, List<Check> checks) {}
