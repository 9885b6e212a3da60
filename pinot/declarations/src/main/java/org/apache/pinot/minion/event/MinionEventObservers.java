package org.apache.pinot.minion.event;

import org.jspecify.annotations.Nullable;

/** As in Pinot 0.12 and later. */
public abstract class MinionEventObservers {
  public static native MinionEventObservers getInstance();

  public abstract @Nullable MinionEventObserver getMinionEventObserver(String taskId);
}
