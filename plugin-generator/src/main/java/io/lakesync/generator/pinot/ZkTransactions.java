package io.lakesync.generator.pinot;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.helix.HelixManager;
import org.apache.helix.PropertyPathBuilder;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.helix.zookeeper.datamodel.serializer.ZNRecordSerializer;
import org.apache.helix.zookeeper.impl.client.ZkClient;
import org.apache.helix.zookeeper.zkclient.exception.ZkBadVersionException;
import org.apache.helix.zookeeper.zkclient.exception.ZkNoNodeException;
import org.apache.zookeeper.Op;

/** ZooKeeper transactions. Helix offers none on its connection, so they have one of their own. */
final class ZkTransactions {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  /** By ZooKeeper's address. A client reconnects by itself, and lives as long as the process. */
  private static final Map<String, ZkClient> CLIENTS = new ConcurrentHashMap<>();

  private ZkTransactions() {}

  /** Carries out all the operations, or none if a node is gone or at another version. */
  static boolean run(HelixManager helix, List<Op> operations) {
    try {
      CLIENTS
          .computeIfAbsent(helix.getMetadataStoreConnectionString(), ZkTransactions::connect)
          .multi(operations);
      return true;
    } catch (ZkBadVersionException | ZkNoNodeException overtaken) {
      return false;
    }
  }

  /** Replaces a node of Pinot's property store that is at this version. */
  static Op write(HelixManager helix, String path, ZNRecord record, int version) {
    String store = PropertyPathBuilder.propertyStore(helix.getClusterName());
    return Op.setData(store + path, bytes(record), version);
  }

  static byte[] bytes(ZNRecord record) {
    return new ZNRecordSerializer().serialize(record);
  }

  private static ZkClient connect(String address) {
    return new ZkClient.Builder()
        .setZkServer(address)
        .setZkSerializer(new ZNRecordSerializer())
        .setConnectionTimeout((int) PATIENCE.toMillis())
        .setOperationRetryTimeout(PATIENCE.toMillis())
        .build();
  }
}
