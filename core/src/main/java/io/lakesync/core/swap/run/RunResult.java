package io.lakesync.core.swap.run;

import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.wire.TaskPlan;
import java.util.List;

/** How a run ended, unless it failed. */
public sealed interface RunResult {
  /**
   * An earlier swap is still under way, another controller was quicker, or the table was edited.
   */
  record Busy() implements RunResult {}

  /** The mirror shows this snapshot already. */
  record UpToDate(SnapshotStamp stamp) implements RunResult {}

  /**
   * The run opened a swap, whose tasks are now to be submitted. The last two fields are those of
   * its {@link PlanningResult}.
   */
  record Opened(String swap, List<TaskPlan> tasks, boolean incremental, int unreadSegments)
      implements RunResult {}
}
