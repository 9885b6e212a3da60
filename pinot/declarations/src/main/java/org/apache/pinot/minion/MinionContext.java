package org.apache.pinot.minion;

import org.apache.helix.HelixManager;

/** As in Pinot 1.0 and later. */
public abstract class MinionContext {
  public static native MinionContext getInstance();

  public abstract HelixManager getHelixManager();
}
