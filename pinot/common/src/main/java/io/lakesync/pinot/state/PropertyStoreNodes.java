package io.lakesync.pinot.state;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.helix.AccessOption;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.helix.zookeeper.zkclient.exception.ZkBadVersionException;
import org.apache.zookeeper.data.Stat;

/** Small operations on Pinot's property store in ZooKeeper that Helix lacks. */
public final class PropertyStoreNodes {
  private PropertyStoreNodes() {}

  /** Removes the leaves first, or Helix logs a stack trace before it does the same. */
  public static void remove(ZkHelixPropertyStore<ZNRecord> store, String path) {
    children(store, path).forEach(child -> remove(store, path + "/" + child));
    store.remove(path, AccessOption.PERSISTENT);
  }

  static List<String> children(ZkHelixPropertyStore<ZNRecord> store, String parent) {
    return Objects.requireNonNullElse(
        store.getChildNames(parent, AccessOption.PERSISTENT), List.of());
  }

  /** Writes a node if it is still at this version. False if it has changed or is gone. */
  public static boolean compareAndSet(
      ZkHelixPropertyStore<ZNRecord> store, String path, ZNRecord record, int version) {
    try {
      if (store.set(path, record, version, AccessOption.PERSISTENT)) {
        return true;
      }
    } catch (ZkBadVersionException lostTheRace) {
      return false;
    }
    // Some versions of Helix answer false both for a lost race and for a failure. A caller that
    // retried after a failure would loop for ever.
    Stat now = store.getStat(path, AccessOption.PERSISTENT);
    if (now != null && now.getVersion() == version) {
      throw new IllegalStateException("ZooKeeper did not take a write to " + path);
    }
    return false;
  }

  /** The records right under a node; none if it does not exist. */
  public static List<ZNRecord> records(ZkHelixPropertyStore<ZNRecord> store, String path) {
    return Stream.ofNullable(store.getChildren(path, null, AccessOption.PERSISTENT, 0, 0))
        .flatMap(List::stream)
        .filter(Objects::nonNull)
        .toList();
  }
}
