package io.lakesync.generator.run;

import io.lakesync.generator.plan.Plan;
import io.lakesync.lake.api.Slice;
import java.util.List;

/** What a run has decided, before it changes anything. */
public sealed interface Draft {
  Target target();

  /** The mirror has the target, whole. */
  record Unchanged(Target target) implements Draft {}

  /**
   * A swap is needed.
   *
   * @param slices all that the mirror is to hold
   */
  record Change(Target target, List<Slice> slices, Plan plan) implements Draft {}
}
