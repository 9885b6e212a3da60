package io.lakesync.pinot.state;

import java.util.Optional;
import org.apache.helix.AccessOption;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.zookeeper.data.Stat;

/**
 * Where each server that has LakeSync's table data manager says so, before it joins the cluster.
 * The nodes are persistent, so that a server which is merely down does not end a table's use of
 * masks.
 */
public record MaskingServerNodes(ZkHelixPropertyStore<ZNRecord> store) {
  private static final String ROOT = "/LAKESYNC_SERVERS/";
  private static final String SESSION = "session";
  private static final String OBSTACLE = "obstacle";

  /**
   * What a server said when it last joined.
   *
   * @param session its Helix session then. One that is live in another has since lost the plugin
   * @param obstacle empty if it can serve masks. Else why not, as a clause that follows its name,
   *     such as "lacks the setting x=y"
   */
  public record Announcement(String session, String obstacle) {}

  public void put(String server, Announcement announcement) {
    ZNRecord node = new ZNRecord(server);
    node.setSimpleField(SESSION, announcement.session());
    node.setSimpleField(OBSTACLE, announcement.obstacle());
    if (!store.set(ROOT + server, node, AccessOption.PERSISTENT)) {
      throw new IllegalStateException("ZooKeeper did not take a write to " + ROOT + server);
    }
  }

  /** When the server last announced itself, on ZooKeeper's clock; 0 if it never has. */
  public long announcedAt(String server) {
    Stat stat = store.getStat(ROOT + server, AccessOption.PERSISTENT);
    return stat == null ? 0 : stat.getMtime();
  }

  public Optional<Announcement> get(String server) {
    return Optional.ofNullable(store.get(ROOT + server, null, AccessOption.PERSISTENT))
        .map(node -> new Announcement(node.getSimpleField(SESSION), node.getSimpleField(OBSTACLE)));
  }
}
