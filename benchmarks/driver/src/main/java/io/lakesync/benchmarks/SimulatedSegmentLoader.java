package io.lakesync.benchmarks;

import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.pinot.state.MirrorZkState;
import io.lakesync.testing.Sandbox;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.helix.AccessOption;
import org.apache.helix.manager.zk.ZkBaseDataAccessor;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.helix.zookeeper.datamodel.serializer.ZNRecordSerializer;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.pinot.common.metadata.segment.SegmentZKMetadata;

/**
 * Simulates a first load by writing to ZooKeeper what minions and servers would, with no real
 * segments. It also measures the nodes' sizes.
 */
final class SimulatedSegmentLoader implements AutoCloseable {
  private static final String ROOT = "/" + Sandbox.CLUSTER;

  private final ZkBaseDataAccessor<ZNRecord> zookeeper;
  private final ZkHelixPropertyStore<ZNRecord> store;

  /** A node and its size. */
  record Node(String path, int bytes) {}

  @SuppressWarnings("deprecation") // The builder needs a routing service.
  SimulatedSegmentLoader(String address) {
    zookeeper = new ZkBaseDataAccessor<>(address, new ZNRecordSerializer());
    store = new ZkHelixPropertyStore<>(zookeeper, ROOT + "/PROPERTYSTORE", null);
  }

  /**
   * Leaves ZooKeeper as it is after a first swap is committed and its lineage entry removed.
   *
   * @return the number of segments
   */
  int complete(String table, String swap, String server) {
    MirrorZkState zkState = new MirrorZkState(store, table);
    List<SegmentSpec> specs =
        Stream.iterate(0, share -> share + 1)
            .map(share -> zkState.taskPlan(swap, share))
            .takeWhile(Optional::isPresent)
            .flatMap(share -> share.orElseThrow().orders().stream())
            .toList();
    String idealPath = ROOT + "/IDEALSTATES/" + table;
    ZNRecord ideal = zookeeper.get(idealPath, null, AccessOption.PERSISTENT);
    for (SegmentSpec spec : specs) {
      SegmentZKMetadata metadata = new SegmentZKMetadata(spec.segment());
      metadata.setCustomMap(spec.provenance());
      ZKMetadataProvider.setSegmentZKMetadata(store, table, metadata);
      ideal.setMapField(spec.segment(), Map.of(server, "ONLINE"));
    }
    ideal.setBooleanField(ZNRecord.ENABLE_COMPRESSION_BOOLEAN_FIELD, true);
    zookeeper.set(idealPath, ideal, AccessOption.PERSISTENT);
    store.remove(
        ZKMetadataProvider.constructPropertyStorePathForSegmentLineage(table),
        AccessOption.PERSISTENT);
    return specs.size();
  }

  /** Whether the controller has submitted a job for a Delta mirror. */
  boolean hasJob() {
    return zookeeper.getChildNames(ROOT + "/CONFIGS/RESOURCE", AccessOption.PERSISTENT).stream()
        .anyMatch(name -> name.contains("_Task_DeltaTableIngestionTask"));
  }

  /** How many swaps the table's history has. Asking costs the controller nothing. */
  long swaps(String table) {
    return new MirrorZkState(store, table).swapHistory().count();
  }

  Node largestNode() {
    return largestUnder(ROOT);
  }

  @Override
  public void close() {
    zookeeper.close();
  }

  private Node largestUnder(String path) {
    var stat = zookeeper.getStat(path, AccessOption.PERSISTENT);
    Node largest = new Node(path, stat == null ? 0 : stat.getDataLength());
    if (stat != null && stat.getNumChildren() > 0) {
      List<String> children = zookeeper.getChildNames(path, AccessOption.PERSISTENT);
      for (String child : Objects.requireNonNullElse(children, List.<String>of())) {
        Node below = largestUnder(path + "/" + child);
        largest = below.bytes() > largest.bytes() ? below : largest;
      }
    }
    return largest;
  }
}
