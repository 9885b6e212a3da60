package io.lakesync.generator.pinot;

import io.lakesync.core.swap.SwapStore.SegmentRecord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.helix.AccessOption;
import org.apache.helix.HelixManager;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.pinot.common.metadata.segment.SegmentZKMetadata;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.data.Stat;

/** The ZooKeeper nodes in which Pinot keeps the metadata of a table's segments, one for each. */
public record SegmentZkMetadataStore(PinotHelixResourceManager pinot, String table) {
  private static final int READS_AT_ONCE = 500;

  /** A segment's node can take 100 KB, and a transaction a megabyte. */
  private static final int WRITES_AT_ONCE = 8;

  /** The smallest push time that a broker treats as set. It is old under any broker's settings. */
  private static final long BACKDATED = 1;

  /**
   * By table, the nodes that the last commit found backdated. While a server is down, each commit
   * asks to backdate all its segments, and would read all their provenance again.
   */
  private static final Map<String, Set<String>> BACKDATED_WRITES = new ConcurrentHashMap<>();

  Set<String> names() {
    String path = ZKMetadataProvider.constructPropertyStorePathForResource(table);
    List<String> names = pinot.getPropertyStore().getChildNames(path, AccessOption.PERSISTENT);
    return names == null ? Set.of() : new HashSet<>(names);
  }

  /** The whole metadata of those among these segments that have any. */
  public Map<String, SegmentZKMetadata> of(Collection<String> segments) {
    return read(segments, metadata -> metadata);
  }

  Map<String, SegmentRecord> records(Collection<String> segments) {
    return read(
        segments,
        metadata ->
            new SegmentRecord(Objects.requireNonNullElse(metadata.getCustomMap(), Map.of())));
  }

  /** When the last of these segments was uploaded, backdated or not; 0 if none was. */
  long lastUploadAt(Collection<String> segments) {
    return read(segments, SegmentZkMetadataStore::uploadedAt).values().stream()
        .reduce(0L, Math::max);
  }

  /** The sizes of those among these segments that have metadata. */
  public Map<String, SegmentRowsAndBytes> sizes(Collection<String> segments) {
    return read(
        segments,
        metadata ->
            new SegmentRowsAndBytes(
                Math.max(0, metadata.getTotalDocs()), Math.max(0, metadata.getSizeInBytes())));
  }

  private <T> Map<String, T> read(
      Collection<String> segments, Function<SegmentZKMetadata, T> reading) {
    Map<String, T> readings = new HashMap<>();
    for (List<String> batch : pathsInBatches(segments)) {
      for (ZNRecord node :
          pinot.getPropertyStore().get(batch, null, AccessOption.PERSISTENT, true)) {
        if (node != null) {
          SegmentZKMetadata metadata = new SegmentZKMetadata(node);
          readings.put(metadata.getSegmentName(), reading.apply(metadata));
        }
      }
    }
    return readings;
  }

  /**
   * Sets the push time far back, and keeps the true one as the refresh time, which Pinot's metric
   * of the latest push also reads. Helix's own batch update would spin for ever on a node that is
   * deleted meanwhile.
   */
  boolean backdate(Collection<String> segments) {
    HelixManager helix = pinot.getHelixZkManager();
    Set<String> known = BACKDATED_WRITES.getOrDefault(table, Set.of());
    Set<String> found = new HashSet<>();
    for (List<String> batch : pathsInBatches(segments)) {
      List<String> paths = known.isEmpty() ? batch : exceptKnown(batch, known, found);
      List<Stat> stats = new ArrayList<>();
      List<ZNRecord> nodes =
          pinot.getPropertyStore().get(paths, stats, AccessOption.PERSISTENT, true);
      List<Op> writes = new ArrayList<>();
      for (int i = 0; i < paths.size(); i++) {
        SegmentZKMetadata metadata =
            nodes.get(i) == null ? null : new SegmentZKMetadata(nodes.get(i));
        if (metadata != null && metadata.getPushTime() == BACKDATED) {
          found.add(lastWrite(paths.get(i), stats.get(i)));
        } else if (metadata != null) {
          metadata.setRefreshTime(uploadedAt(metadata));
          metadata.setPushTime(BACKDATED);
          writes.add(
              ZkTransactions.write(
                  helix, paths.get(i), metadata.toZNRecord(), stats.get(i).getVersion()));
        }
      }
      if (!inBatches(writes, WRITES_AT_ONCE).stream().allMatch(b -> ZkTransactions.run(helix, b))) {
        return false;
      }
    }
    BACKDATED_WRITES.put(table, found);
    return true;
  }

  static void forgetTablesExcept(Set<String> tables) {
    BACKDATED_WRITES.keySet().retainAll(tables);
  }

  /** Leaves out the nodes whose last write is a known one, and adds that to those found again. */
  private List<String> exceptKnown(List<String> paths, Set<String> known, Set<String> found) {
    Stat[] stats = pinot.getPropertyStore().getStats(paths, AccessOption.PERSISTENT);
    List<String> others = new ArrayList<>();
    for (int i = 0; i < paths.size(); i++) {
      if (stats[i] != null && known.contains(lastWrite(paths.get(i), stats[i]))) {
        found.add(lastWrite(paths.get(i), stats[i]));
      } else {
        others.add(paths.get(i));
      }
    }
    return others;
  }

  private static String lastWrite(String path, Stat stat) {
    return path + "@" + stat.getMzxid();
  }

  /** Creates a segment's node, unless it exists, as if it had been uploaded now and backdated. */
  public void createBackdated(SegmentZKMetadata metadata, long now) {
    metadata.setRefreshTime(now);
    metadata.setPushTime(BACKDATED);
    String path =
        ZKMetadataProvider.constructPropertyStorePathForSegment(table, metadata.getSegmentName());
    if (!pinot.getPropertyStore().create(path, metadata.toZNRecord(), AccessOption.PERSISTENT)
        && !pinot.getPropertyStore().exists(path, AccessOption.PERSISTENT)) {
      throw new IllegalStateException("ZooKeeper did not take a write to " + path);
    }
  }

  private static long uploadedAt(SegmentZKMetadata metadata) {
    return Math.max(metadata.getPushTime(), metadata.getRefreshTime());
  }

  private List<List<String>> pathsInBatches(Collection<String> segments) {
    List<String> paths =
        segments.stream()
            .map(segment -> ZKMetadataProvider.constructPropertyStorePathForSegment(table, segment))
            .toList();
    return inBatches(paths, READS_AT_ONCE);
  }

  private static <T> List<List<T>> inBatches(List<T> items, int size) {
    return IntStream.iterate(0, start -> start < items.size(), start -> start + size)
        .mapToObj(start -> items.subList(start, Math.min(items.size(), start + size)))
        .toList();
  }
}
