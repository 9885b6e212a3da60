package io.lakesync.generator.pinot;

import static io.lakesync.pinot.table.DimensionSegmentConventions.PLANNED_NAME_KEY;
import static io.lakesync.pinot.table.DimensionSegmentConventions.PRIMARY_KEY_KEY;
import static io.lakesync.pinot.table.DimensionSegmentConventions.SERVED_NAME;

import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.SegmentPlacement;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.helix.AccessOption;
import org.apache.helix.HelixManager;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.pinot.common.metadata.segment.SegmentZKMetadata;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/**
 * The ZooKeeper metadata of the one segment that servers hold of a dimension table, as it was at
 * one moment.
 *
 * <p>A server builds its look-ups from every segment that it has, hidden or not. So the segments of
 * a dimension table's swaps are only <em>staged</em>: each has its file in the deep store and its
 * metadata, but is on no server. The served segment's metadata is a copy of a staged one's, and so
 * points to that one's file.
 */
final class ServedDimensionSegmentZkMetadata {
  private static final String UNLOADABLE = "lakesync.unloadable";

  private final HelixManager helix;
  private final String table;
  private final Stat stat = new Stat();
  private final @Nullable ZNRecord node;

  ServedDimensionSegmentZkMetadata(PinotHelixResourceManager pinot, String table) {
    this.helix = pinot.getHelixZkManager();
    this.table = table;
    this.node = pinot.getPropertyStore().get(path(table), stat, AccessOption.PERSISTENT);
  }

  /** The one to serve among a version's segments: its data segment, or else its empty head. */
  static Optional<String> toServeOf(Set<String> segments) {
    return segments.stream()
        .filter(SegmentNames::isOurs)
        .min(Comparator.comparing(SegmentNames::isHead).thenComparing(name -> name));
  }

  boolean pointsTo(String staged) {
    return staged.equals(custom(PLANNED_NAME_KEY));
  }

  boolean wasCheckedFor(String primaryKeyHash) {
    return primaryKeyHash.equals(custom(PRIMARY_KEY_KEY));
  }

  /** A number that is another after each write. */
  long lastChange() {
    return stat.getMzxid();
  }

  /**
   * The placement as the swap protocol is to see it: each staged segment has the served one's
   * replicas, and a failure to load counts only against the one that was pointed to.
   */
  SegmentPlacement standingFor(Set<String> recorded, SegmentPlacement actual) {
    Map<String, SegmentPlacement.Replicas> assigned = new HashMap<>(actual.assigned());
    SegmentPlacement.Replicas served =
        Objects.requireNonNullElse(
            assigned.remove(SERVED_NAME), new SegmentPlacement.Replicas(1, 0, 0));
    SegmentPlacement.Replicas pointedTo =
        node != null && node.getBooleanField(UNLOADABLE, false)
            ? new SegmentPlacement.Replicas(served.assigned(), 0, served.assigned())
            : served;
    SegmentPlacement.Replicas other =
        new SegmentPlacement.Replicas(served.assigned(), served.online(), 0);
    recorded.stream()
        .filter(SegmentNames::isOurs)
        .forEach(name -> assigned.put(name, pointsTo(name) ? pointedTo : other));
    return new SegmentPlacement(
        assigned, actual.moving(), actual.assignedAt(), actual.movedAt(), actual.version());
  }

  /**
   * Points to a staged segment's file, unless the lineage or this metadata has changed since it was
   * read. A controller that was paused therefore cannot bring back an older snapshot.
   */
  boolean pointTo(SegmentZKMetadata staged, Lineage lineage) {
    ZNRecord copy = new ZNRecord(staged.toZNRecord(), SERVED_NAME);
    Op lineageUnchanged =
        ZkTransactions.check(
            helix,
            ZKMetadataProvider.constructPropertyStorePathForSegmentLineage(table),
            lineage.version());
    Op write =
        node == null
            ? ZkTransactions.create(helix, path(table), copy)
            : ZkTransactions.write(helix, path(table), copy, stat.getVersion());
    return ZkTransactions.run(helix, List.of(lineageUnchanged, write));
  }

  /** Records that a server could not load the file, unless this metadata has changed since. */
  void markUnloadable() {
    ZNRecord marked = new ZNRecord(Objects.requireNonNull(node));
    marked.setBooleanField(UNLOADABLE, true);
    ZkTransactions.run(
        helix, List.of(ZkTransactions.write(helix, path(table), marked, stat.getVersion())));
  }

  private @Nullable String custom(String key) {
    Map<String, String> custom = node == null ? null : new SegmentZKMetadata(node).getCustomMap();
    return custom == null ? null : custom.get(key);
  }

  private static String path(String table) {
    return ZKMetadataProvider.constructPropertyStorePathForSegment(table, SERVED_NAME);
  }
}
