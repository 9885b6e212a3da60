package io.lakesync.generator.pinot;

import io.lakesync.core.swap.Lineage;
import io.lakesync.pinot.state.PropertyStoreNodes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.helix.AccessOption;
import org.apache.helix.HelixManager;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.data.Stat;

/** A table's lineage node in ZooKeeper, in Pinot's own layout. */
final class LineageNode {
  private static final int COMPRESS_FROM_NAMES = 1000;

  private final ZkHelixPropertyStore<ZNRecord> store;
  private final String table;
  private final String path;

  LineageNode(ZkHelixPropertyStore<ZNRecord> store, String table) {
    this.store = store;
    this.table = table;
    this.path = ZKMetadataProvider.constructPropertyStorePathForSegmentLineage(table);
  }

  Optional<Lineage> read() {
    Stat stat = new Stat();
    ZNRecord record = store.get(path, stat, AccessOption.PERSISTENT);
    if (record == null) {
      return Optional.empty();
    }
    Map<String, Lineage.Entry> entries = new TreeMap<>();
    record.getListFields().forEach((id, fields) -> entries.put(id, entry(fields)));
    return Optional.of(new Lineage(stat.getVersion(), entries));
  }

  /** Does nothing if the node exists. */
  void create() {
    store.create(path, new ZNRecord(table), AccessOption.PERSISTENT);
  }

  boolean compareAndSet(Lineage lineage) {
    return recordWith(lineage)
        .map(record -> PropertyStoreNodes.compareAndSet(store, path, record, lineage.version()))
        .orElse(false);
  }

  /** The same write, as part of a transaction. Empty if the node is gone. */
  Optional<Op> asOperation(Lineage lineage, HelixManager helix) {
    return recordWith(lineage)
        .map(record -> ZkTransactions.write(helix, path, record, lineage.version()));
  }

  /** Reads the node anew, for the fields that are not ours to change. */
  private Optional<ZNRecord> recordWith(Lineage lineage) {
    ZNRecord record = store.get(path, null, AccessOption.PERSISTENT);
    if (record == null) {
      return Optional.empty();
    }
    Map<String, List<String>> fields = new TreeMap<>();
    lineage.entries().forEach((id, entry) -> fields.put(id, fields(entry)));
    record.setListFields(fields);
    int names =
        lineage.entries().values().stream().mapToInt(e -> e.from().size() + e.to().size()).sum();
    record.setBooleanField(ZNRecord.ENABLE_COMPRESSION_BOOLEAN_FIELD, names >= COMPRESS_FROM_NAMES);
    return Optional.of(record);
  }

  private static Lineage.Entry entry(List<String> fields) {
    return new Lineage.Entry(
        names(fields.get(0)),
        names(fields.get(1)),
        Lineage.State.valueOf(fields.get(2)),
        Long.parseLong(fields.get(3)));
  }

  private static List<String> fields(Lineage.Entry entry) {
    return List.of(
        String.join(",", entry.from()),
        String.join(",", entry.to()),
        entry.state().name(),
        Long.toString(entry.timestamp()));
  }

  private static List<String> names(String joined) {
    return joined.isEmpty() ? List.of() : List.of(joined.split(",", -1));
  }
}
