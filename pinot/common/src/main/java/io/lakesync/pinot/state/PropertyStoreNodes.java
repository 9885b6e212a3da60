package io.lakesync.pinot.state;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.helix.AccessOption;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;

/** Trees in Pinot's property store. */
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

  /** The records right under a node; none if it does not exist. */
  public static List<ZNRecord> records(ZkHelixPropertyStore<ZNRecord> store, String path) {
    return Stream.ofNullable(store.getChildren(path, null, AccessOption.PERSISTENT, 0, 0))
        .flatMap(List::stream)
        .filter(Objects::nonNull)
        .toList();
  }
}
