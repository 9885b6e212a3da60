package io.lakesync.generator.run;

import io.lakesync.common.provenance.Goal;
import java.util.Optional;
import java.util.Set;

/** What a run knows of the work that runs hand out. */
public interface Dispatch {
  /** Whether a swap's tasks are at work. */
  enum Tasks {
    /** Pinot knows of none: not yet, never, or no longer. */
    UNKNOWN,
    RUNNING,
    FINISHED
  }

  Tasks tasksOf(String swap);

  /** The goal of a swap whose plan is stored. */
  Optional<Goal> goalOf(String swap);

  /** The segments that a repair is to replace. */
  Set<String> condemned();
}
