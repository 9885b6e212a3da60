package io.lakesync.sandbox;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;

/** Waits for a Pinot cluster to appear in ZooKeeper. */
final class ClusterSetupWaiter {
  private static final long TIMEOUT_SECONDS = 120;

  private ClusterSetupWaiter() {}

  /** Waits until some controller has set the cluster up, which the other roles need to join it. */
  static void awaitCluster(String address, String cluster)
      throws IOException, InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(TIMEOUT_SECONDS);
    ZooKeeper client = new ZooKeeper(address, 30_000, event -> {});
    try {
      while (!hasInstances(client, cluster)) {
        if (System.nanoTime() - deadline > 0) {
          throw new SandboxStartException(
              "No controller has set up a cluster in the ZooKeeper at %s. Start those two roles."
                  .formatted(address));
        }
        Thread.sleep(100);
      }
    } finally {
      client.close();
    }
  }

  private static boolean hasInstances(ZooKeeper client, String cluster)
      throws InterruptedException {
    try {
      Stat instances = client.exists("/" + cluster + "/INSTANCES", false);
      return instances != null && instances.getNumChildren() > 0;
    } catch (KeeperException notUpYet) {
      return false;
    }
  }
}
