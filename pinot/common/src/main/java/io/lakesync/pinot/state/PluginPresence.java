package io.lakesync.pinot.state;

import java.lang.management.ManagementFactory;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.helix.AccessOption;
import org.apache.helix.model.LiveInstance;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Which controllers and minions have loaded the plugin. Pinot does not record that, so each such
 * process keeps an ephemeral ZooKeeper node, under the name that Helix gives it.
 */
public record PluginPresence(Set<String> nodes) {
  private static final Logger LOG = LoggerFactory.getLogger(PluginPresence.class);
  private static final String ROOT = "/LAKESYNC_PROCESSES";
  private static final long PERIOD_SECONDS = 2;
  private static final Set<Role> KEPT = EnumSet.noneOf(Role.class);

  /** What a process has loaded the plugin as. */
  public enum Role {
    CONTROLLER,
    MINION
  }

  public static PluginPresence read(ZkHelixPropertyStore<ZNRecord> store) {
    return new PluginPresence(Set.copyOf(PropertyStoreNodes.children(store, ROOT)));
  }

  public boolean has(Role role, LiveInstance instance) {
    return nodes.contains(node(role, instance.getLiveInstance()));
  }

  /**
   * Keeps this process's node in place from now on, also after a lost session.
   *
   * @param store gives null until the instance has joined its cluster
   */
  @SuppressWarnings("FutureReturnValueIgnored") // An attempt logs its own failure.
  public static synchronized void startAnnouncing(
      Role role, Supplier<@Nullable ZkHelixPropertyStore<ZNRecord>> store) {
    if (KEPT.add(role)) {
      String path = ROOT + "/" + node(role, ManagementFactory.getRuntimeMXBean().getName());
      ScheduledExecutorService timer =
          Executors.newSingleThreadScheduledExecutor(PluginPresence::daemon);
      timer.scheduleWithFixedDelay(
          () -> announce(store.get(), path), 0, PERIOD_SECONDS, TimeUnit.SECONDS);
    }
  }

  private static void announce(@Nullable ZkHelixPropertyStore<ZNRecord> store, String path) {
    try {
      if (store != null && !store.exists(path, AccessOption.EPHEMERAL)) {
        store.create(path, new ZNRecord("lakesync"), AccessOption.EPHEMERAL);
      }
    } catch (RuntimeException e) {
      LOG.debug("Could not write {}; will try again", path, e);
    }
  }

  private static String node(Role role, String process) {
    return role + "_" + process;
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "lakesync-presence");
    thread.setDaemon(true);
    return thread;
  }
}
