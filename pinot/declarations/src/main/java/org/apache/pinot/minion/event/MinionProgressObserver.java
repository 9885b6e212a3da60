package org.apache.pinot.minion.event;

import org.apache.pinot.core.minion.PinotTaskConfig;
import org.apache.pinot.spi.tasks.MinionTaskObserverStorageManager;

/** As in Pinot 1.4 and later. */
public class MinionProgressObserver implements MinionEventObserver {
  public void init(MinionTaskObserverStorageManager observerStorageManager) {}

  @Override
  public void notifyProgress(PinotTaskConfig pinotTaskConfig, Object progress) {}
}
