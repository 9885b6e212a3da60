package io.lakesync.testing.current.masks;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.helix.manager.zk.ZkBaseDataAccessor;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/** The part of ZooKeeper that a table data manager reads. */
final class InMemoryPropertyStore extends ZkHelixPropertyStore<ZNRecord> {
  private final Map<String, ZNRecord> nodes = new ConcurrentHashMap<>();

  InMemoryPropertyStore() {
    super((ZkBaseDataAccessor<ZNRecord>) null, null, null);
  }

  @Override
  public void start() {}

  @Override
  public @Nullable ZNRecord get(String path, @Nullable Stat stat, int options) {
    ZNRecord node = nodes.get(path);
    return node == null ? null : new ZNRecord(node);
  }

  @Override
  public boolean set(String path, ZNRecord node, int options) {
    nodes.put(path, new ZNRecord(node));
    return true;
  }

  @Override
  public boolean set(String path, ZNRecord node, int expectedVersion, int options) {
    return set(path, node, options);
  }
}
