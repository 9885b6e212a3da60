package org.apache.pinot.minion.event;

import org.apache.pinot.core.minion.PinotTaskConfig;

/** As in Pinot 0.12 and later. */
public interface MinionEventObserver {
  void notifyProgress(PinotTaskConfig pinotTaskConfig, Object progress);
}
