package org.apache.pinot.core.data.manager.realtime;

/** As in Pinot 1.6. */
public class ServerIngestionOomProtectionManager {
  /** Only passed on. */
  public static class ServerThrottleState {}
}
