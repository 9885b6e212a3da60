package io.lakesync.core.swap.run;

import io.lakesync.core.plan.provenance.FileWeights;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.swap.CombinedTaskState;
import java.util.Optional;
import java.util.Set;

/** What earlier runs and verifications have left for a run to take into account. */
public interface EarlierSwapsAndRepairsLookup {
  CombinedTaskState tasksOf(String swap);

  /** The snapshot that a swap was planned for, if its plan is still stored. */
  Optional<SnapshotStamp> snapshotOf(String swap);

  /** The segments in which a verification found a difference, and that are to be rebuilt. */
  Set<String> segmentsToRepair();

  /** The bases that a swap could not mask, since they lack a row that its snapshot has. */
  Set<String> unmaskableBases(String swap);

  /**
   * The true weights of the files of which a swap's minions would have built too large a segment.
   */
  default FileWeights overweightFiles(String swap) {
    return FileWeights.NONE;
  }
}
