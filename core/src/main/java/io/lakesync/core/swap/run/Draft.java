package io.lakesync.core.swap.run;

import io.lakesync.core.plan.MirrorVersion;
import io.lakesync.core.plan.Plan;
import io.lakesync.lake.api.Slice;
import java.util.List;

/** What a run has decided, before it changes anything. */
public sealed interface Draft {
  MirrorVersion target();

  /** The mirror has the target, whole. */
  record Unchanged(MirrorVersion target) implements Draft {}

  /**
   * A swap is needed.
   *
   * @param slices all that the mirror is to hold
   */
  record Change(MirrorVersion target, List<Slice> slices, Plan plan) implements Draft {}
}
