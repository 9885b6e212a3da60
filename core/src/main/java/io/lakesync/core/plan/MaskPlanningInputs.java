package io.lakesync.core.plan;

import io.lakesync.core.plan.provenance.LiveRowShares;
import java.time.Duration;
import java.util.Set;

/**
 * What a plan may do with masks.
 *
 * @param enabled whether the table's settings and servers allow masks
 * @param maskable the existing segments that a masked segment may replace
 * @param liveRows how much is left of the files from which rows are deleted, as far as is known
 */
public record MaskPlanningInputs(
    boolean enabled, Set<String> maskable, LiveRowShares liveRows, CompactionRule compaction) {
  public static final MaskPlanningInputs OFF =
      new MaskPlanningInputs(
          false, Set.of(), LiveRowShares.ALL, new CompactionRule(Duration.ZERO, 0));
}
