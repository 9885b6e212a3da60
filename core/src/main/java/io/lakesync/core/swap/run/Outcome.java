package io.lakesync.core.swap.run;

import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.wire.TaskPlan;
import java.util.List;

/** How a run ended, short of failing. */
public sealed interface Outcome {
  /** An earlier swap is still under way, or another controller was quicker. */
  record Busy() implements Outcome {}

  /** The mirror has the snapshot, whole. */
  record Current(SnapshotStamp goal) implements Outcome {}

  /** A swap is open, and needs one task for each share. */
  record Opened(String swap, List<TaskPlan> shares) implements Outcome {}
}
