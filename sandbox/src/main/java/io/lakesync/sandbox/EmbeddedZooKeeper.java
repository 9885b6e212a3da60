package io.lakesync.sandbox;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.SessionTracker;
import org.apache.zookeeper.server.ZooKeeperServer;

/** Runs the sandbox's ZooKeeper server, and waits for a cluster to appear in one. */
final class EmbeddedZooKeeper {
  private static final int TICK_MILLIS = 500;
  private static final int UNLIMITED_CONNECTIONS = 0;
  private static final long TIMEOUT_SECONDS = 120;

  private EmbeddedZooKeeper() {}

  /**
   * Starts the server.
   *
   * @param forgetSessions whether to expire the sessions of an earlier run, whose clients are all
   *     gone. Helix would otherwise wait for them to time out before it lets the same instances
   *     join.
   */
  static void start(Path dir, int port, int sessionTimeoutMillis, boolean forgetSessions)
      throws IOException, InterruptedException {
    System.setProperty("zookeeper.forceSync", "no");
    File data = dir.toFile();
    ZooKeeperServer server = new ZooKeeperServer(data, data, TICK_MILLIS);
    server.setMaxSessionTimeout(sessionTimeoutMillis);
    ServerCnxnFactory.createFactory(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), port), UNLIMITED_CONNECTIONS)
        .startup(server);
    if (forgetSessions) {
      List.copyOf(server.getZKDatabase().getSessions())
          .forEach(id -> server.expire(new EndedSession(id)));
    }
  }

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

  private record EndedSession(long id) implements SessionTracker.Session {
    @Override
    public long getSessionId() {
      return id;
    }

    @Override
    public int getTimeout() {
      return 0;
    }

    @Override
    public boolean isClosing() {
      return true;
    }
  }
}
