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
import org.apache.helix.zookeeper.zkclient.exception.ZkNodeExistsException;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooDefs;

/** ZooKeeper transactions. Helix offers none on its connection, so they have one of their own. */
final class ZkTransactions {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  /** By ZooKeeper's address. A client reconnects by itself, and lives as long as the process. */
  private static final Map<String, ZkClient> CLIENTS = new ConcurrentHashMap<>();

  private ZkTransactions() {}

  /** Carries out all the operations, or none if a node has come, gone or changed. */
  static boolean run(HelixManager helix, List<Op> operations) {
    try {
      CLIENTS
          .computeIfAbsent(helix.getMetadataStoreConnectionString(), ZkTransactions::connect)
          .multi(operations);
      return true;
    } catch (ZkBadVersionException | ZkNoNodeException | ZkNodeExistsException overtaken) {
      return false;
    }
  }

  /** Replaces a node of Pinot's property store that is at this version. */
  static Op write(HelixManager helix, String path, ZNRecord record, int version) {
    return Op.setData(inPropertyStore(helix, path), bytes(record), version);
  }

  /** Creates a node of Pinot's property store that does not exist. */
  static Op create(HelixManager helix, String path, ZNRecord record) {
    return Op.create(
        inPropertyStore(helix, path),
        bytes(record),
        ZooDefs.Ids.OPEN_ACL_UNSAFE,
        CreateMode.PERSISTENT);
  }

  /** Requires a node of Pinot's property store to be at this version. */
  static Op check(HelixManager helix, String path, int version) {
    return Op.check(inPropertyStore(helix, path), version);
  }

  private static String inPropertyStore(HelixManager helix, String path) {
    return PropertyPathBuilder.propertyStore(helix.getClusterName()) + path;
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
