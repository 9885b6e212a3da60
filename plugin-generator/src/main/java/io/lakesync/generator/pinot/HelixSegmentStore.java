package io.lakesync.generator.pinot;

import io.lakesync.core.Refusal;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.SegmentPlacement;
import io.lakesync.core.swap.SegmentStore;
import io.lakesync.core.swap.TableView;
import io.lakesync.pinot.PinotJson;
import io.lakesync.pinot.table.DeepStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.helix.AccessOption;
import org.apache.helix.HelixManager;
import org.apache.helix.PropertyKey;
import org.apache.helix.model.ExternalView;
import org.apache.helix.model.IdealState;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.pinot.common.metadata.segment.SegmentZKMetadata;
import org.apache.pinot.common.utils.helix.HelixHelper;
import org.apache.pinot.controller.api.resources.ControllerFilePathProvider;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.spi.utils.CommonConstants.Segment;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.data.Stat;

/** A table in a real Pinot cluster. */
public final class HelixSegmentStore implements SegmentStore {
  private static final int READS_AT_ONCE = 500;

  /** A segment's node can take 45 KB, and a transaction a megabyte. */
  private static final int WRITES_AT_ONCE = 10;

  private static final int ANY_VERSION = -1;
  private static final String REBALANCE_JOBS = "/CONTROLLER_JOBS/TABLE_REBALANCE";

  /** The earliest push time that a broker takes for one. It is old under any broker's settings. */
  private static final long BACKDATED = 1;

  private final PinotHelixResourceManager pinot;
  private final String table;
  private final LineageNode lineageNode;

  /** Rows, and bytes as they are packed in the deep store. */
  public record Size(long rows, long bytes) {
    public static Size total(Collection<Size> sizes) {
      return new Size(
          sizes.stream().mapToLong(Size::rows).sum(), sizes.stream().mapToLong(Size::bytes).sum());
    }
  }

  public HelixSegmentStore(PinotHelixResourceManager pinot, String table) {
    this.pinot = pinot;
    this.table = table;
    this.lineageNode = new LineageNode(pinot.getPropertyStore(), table);
  }

  /** The lineage, if the table has any. Creates nothing. */
  public Optional<Lineage> existingLineage() {
    return lineageNode.read();
  }

  /**
   * As {@link TableView#of}, but it creates no lineage node, so the view is not one to write from.
   */
  public TableView peek() {
    if (existingLineage().isPresent()) {
      return TableView.of(this);
    }
    SegmentPlacement placement = placement();
    return existingLineage().isPresent()
        ? TableView.of(this)
        : new TableView(new Lineage(0, Map.of()), placement, placement.segments());
  }

  @Override
  public Lineage lineage() {
    return lineageNode
        .read()
        .or(
            () -> {
              idealState();
              lineageNode.create();
              return lineageNode.read();
            })
        .orElseThrow(this::dropped);
  }

  @Override
  public boolean compareAndSet(Lineage lineage) {
    return lineageNode.compareAndSet(lineage);
  }

  @Override
  public boolean commit(Lineage lineage, SegmentPlacement.Version placement) {
    HelixManager helix = pinot.getHelixZkManager();
    Optional<Op> write = lineageNode.asOperation(lineage, helix);
    if (write.isEmpty()) {
      return false;
    }
    PropertyKey.Builder keys = helix.getHelixDataAccessor().keyBuilder();
    List<Op> operations = new ArrayList<>(List.of(write.get()));
    operations.add(Op.check(keys.idealStates(table).getPath(), placement.idealState()));
    operations.add(Op.check(keys.externalView(table).getPath(), placement.externalView()));
    for (String server : placement.servers()) {
      operations.add(Op.check(keys.liveInstance(server).getPath(), ANY_VERSION));
    }
    operations.addAll(brokers().rebuildOperations());
    return ZkTransactions.run(helix, operations);
  }

  @Override
  public SegmentPlacement placement() {
    IdealState ideal = idealState();
    ExternalView external =
        Objects.requireNonNullElseGet(
            pinot.getTableExternalView(table), () -> new ExternalView(table));
    return new PlacementReader(pinot.getHelixZkManager().getHelixDataAccessor(), ideal, external)
        .read();
  }

  /** Pinot 0.11 keeps no record of a rebalance. */
  @Override
  public OptionalLong rebalanceReportedAt() {
    ZNRecord jobs = pinot.getPropertyStore().get(REBALANCE_JOBS, null, AccessOption.PERSISTENT);
    return Stream.ofNullable(jobs)
        .flatMap(all -> all.getMapFields().values().stream())
        .filter(job -> table.equals(job.get("tableName")))
        .filter(
            job ->
                PinotJson.parseObject(job.getOrDefault("REBALANCE_PROGRESS_STATS", "{}"))
                    .text("status")
                    .equals("IN_PROGRESS"))
        .mapToLong(job -> Long.parseLong(job.getOrDefault("submissionTimeMs", "0")))
        .max();
  }

  @Override
  public Set<String> recordedSegments() {
    String path = ZKMetadataProvider.constructPropertyStorePathForResource(table);
    List<String> names = pinot.getPropertyStore().getChildNames(path, AccessOption.PERSISTENT);
    return names == null ? Set.of() : new HashSet<>(names);
  }

  @Override
  public Map<String, SegmentRecord> records(Collection<String> segments) {
    return read(
        segments,
        metadata ->
            new SegmentRecord(
                Objects.requireNonNullElse(metadata.getCustomMap(), Map.of()),
                PinotJson.parseObject(
                    metadata.toZNRecord().getStringField(Segment.PARTITION_METADATA, "{}"))));
  }

  /** When the last of these segments was uploaded, backdated or not; 0 if none was. */
  public long lastUploadAt(Collection<String> segments) {
    return read(segments, HelixSegmentStore::uploadedAt).values().stream().reduce(0L, Math::max);
  }

  /** The sizes of those among these segments that have metadata. */
  public Map<String, Size> sizes(Collection<String> segments) {
    return read(
        segments,
        metadata ->
            new Size(Math.max(0, metadata.getTotalDocs()), Math.max(0, metadata.getSizeInBytes())));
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
   * The true time becomes the refresh time, which Pinot's metric of the latest push also reads.
   * Helix's own batch update would spin for ever on a node that is deleted meanwhile.
   */
  @Override
  public boolean backdate(Collection<String> segments) {
    HelixManager helix = pinot.getHelixZkManager();
    for (List<String> paths : pathsInBatches(segments)) {
      List<Stat> stats = new ArrayList<>();
      List<ZNRecord> nodes =
          pinot.getPropertyStore().get(paths, stats, AccessOption.PERSISTENT, true);
      List<Op> writes = new ArrayList<>();
      for (int i = 0; i < paths.size(); i++) {
        SegmentZKMetadata metadata =
            nodes.get(i) == null ? null : new SegmentZKMetadata(nodes.get(i));
        if (metadata != null && metadata.getPushTime() != BACKDATED) {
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
    return true;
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

  @Override
  public void delete(Collection<String> segments) {
    // Pinot's deleteSegments takes these two steps, but after 1.5 not for a segment in the lineage.
    // With a retention of zero, no copy stays in the deep store.
    List<String> names = List.copyOf(segments);
    HelixHelper.removeSegmentsFromIdealState(pinot.getHelixZkManager(), table, names);
    pinot.getSegmentDeletionManager().deleteSegments(table, names, Long.valueOf(0));
  }

  @Override
  public void erase(Collection<String> segments) {
    try {
      for (String segment : segments) {
        deepStore().erase(segment);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public DeepStore deepStore() {
    return DeepStore.of(ControllerFilePathProvider.getInstance().getDataDirURI(), table);
  }

  @Override
  public boolean rebuildRouting() {
    return brokers().rebuildRouting();
  }

  public TableBrokers brokers() {
    return new TableBrokers(pinot.getHelixZkManager(), table);
  }

  private IdealState idealState() {
    return Optional.ofNullable(pinot.getTableIdealState(table)).orElseThrow(this::dropped);
  }

  private Refusal dropped() {
    return new Refusal("The table is being dropped from Pinot. Create it again to mirror it.");
  }
}
