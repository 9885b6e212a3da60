package io.lakesync.sandbox;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.SessionTracker;
import org.apache.zookeeper.server.ZooKeeperServer;

/** Runs the sandbox's ZooKeeper server. */
final class EmbeddedZooKeeper {
  private static final int TICK_MILLIS = 500;
  private static final int UNLIMITED_CONNECTIONS = 0;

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
