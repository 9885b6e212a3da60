package io.lakesync.it.scheduling;

import java.util.List;

/**
 * What test classes take turns on. Several classes run at once, so a class that uses a shared
 * cluster names it in a {@code @ResourceLock}, and then has it to itself.
 */
public final class Locks {
  public static final String SHARED_CLUSTER = "shared cluster";
  public static final String RESTARTABLE_CLUSTER = "restartable cluster";
  public static final String SECURED_CLUSTERS = "secured clusters";
  public static final String CLOUD_CLUSTER = "cloud cluster";

  /**
   * For classes that mostly wait for Hudi's Spark, where two would only queue behind each other.
   */
  public static final String HUDI_SPARK = "Hudi's Spark";

  /** By how long their classes take in all, longest first. */
  static final List<String> LONGEST_FIRST =
      List.of(SHARED_CLUSTER, HUDI_SPARK, RESTARTABLE_CLUSTER, SECURED_CLUSTERS, CLOUD_CLUSTER);

  private Locks() {}
}
