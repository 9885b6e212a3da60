package io.lakesync.core.swap.run;

import io.lakesync.core.plan.provenance.SnapshotStamp;
import java.util.Optional;
import java.util.Set;

/** What a run knows of the work that runs hand out. */
public interface PendingWork {
  /** Whether a swap's tasks are at work. */
  enum Tasks {
    /** Pinot knows of none: not yet, never, or no longer. */
    UNKNOWN,
    RUNNING,
    FINISHED
  }

  Tasks tasksOf(String swap);

  /** The goal of a swap whose plan is stored. */
  Optional<SnapshotStamp> goalOf(String swap);

  /** The segments that a repair is to replace. */
  Set<String> condemned();
}
