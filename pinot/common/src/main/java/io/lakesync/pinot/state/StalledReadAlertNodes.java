package io.lakesync.pinot.state;

import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import org.apache.helix.AccessOption;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;

/**
 * Where minions record that a task has had no data from the source for a long time. The nodes are
 * ephemeral and lie under the swap's plan, so they outlast neither the swap nor the minion.
 */
public record StalledReadAlertNodes(ZkHelixPropertyStore<ZNRecord> store, String path) {
  /**
   * One task's note.
   *
   * @param since when the source last gave it anything, in epoch milliseconds
   */
  public record SilentRead(String minion, long since) {}

  public void put(int task, SilentRead read) {
    ZNRecord note = new ZNRecord(read.minion());
    note.setLongField("since", read.since());
    if (!store.set(path + "/" + task, note, AccessOption.EPHEMERAL)) {
      throw new IllegalStateException("ZooKeeper did not take a write to " + path);
    }
  }

  public void remove(int task) {
    PropertyStoreNodes.remove(store, path + "/" + task);
  }

  /** The one that has waited longest. */
  public Optional<SilentRead> oldest() {
    return PropertyStoreNodes.children(store, path).stream()
        .map(task -> store.get(path + "/" + task, null, AccessOption.EPHEMERAL))
        .filter(Objects::nonNull)
        .map(note -> new SilentRead(note.getId(), note.getLongField("since", 0)))
        .min(Comparator.comparingLong(SilentRead::since));
  }
}
