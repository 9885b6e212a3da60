package org.apache.pinot.controller.helix.core.minion;

import java.util.List;
import org.apache.pinot.core.minion.PinotTaskConfig;

/** As in Pinot 1.0 and later. */
public abstract class PinotHelixTaskResourceManager {
  public abstract String submitTask(
      List<PinotTaskConfig> pinotTaskConfigs,
      String minionInstanceTag,
      long taskTimeoutMs,
      int numConcurrentTasksPerInstance,
      int maxAttemptsPerTask);
}
