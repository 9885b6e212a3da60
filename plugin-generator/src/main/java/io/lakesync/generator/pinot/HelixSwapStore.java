package io.lakesync.generator.pinot;

import io.lakesync.core.ControllerThreadsAndTimeouts;
import io.lakesync.core.Refusal;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.CommitResult;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.SegmentPlacement;
import io.lakesync.core.swap.SwapStore;
import io.lakesync.core.swap.incremental.PlanningCache;
import io.lakesync.pinot.table.DeepStoreTableFolder;
import io.lakesync.pinot.table.DimensionSegmentConventions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.helix.AccessOption;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.HelixManager;
import org.apache.helix.PropertyKey;
import org.apache.helix.model.ExternalView;
import org.apache.helix.model.IdealState;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.helix.zookeeper.zkclient.DataUpdater;
import org.apache.pinot.common.utils.URIUtils;
import org.apache.pinot.common.utils.helix.HelixHelper;
import org.apache.pinot.controller.api.resources.ControllerFilePathProvider;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.apache.zookeeper.Op;

/** The {@link SwapStore} of a table in a real Pinot cluster. */
public final class HelixSwapStore implements SwapStore {

  private static final int ANY_VERSION = -1;

  private static final SegmentMaskCache MASKS = new SegmentMaskCache();
  private static final IdealStateVsExternalViewCache PLACEMENTS =
      new IdealStateVsExternalViewCache();

  private final PinotHelixResourceManager pinot;
  private final String table;
  private final LineageNode lineageNode;

  public HelixSwapStore(PinotHelixResourceManager pinot, String table) {
    this.pinot = pinot;
    this.table = table;
    this.lineageNode = new LineageNode(pinot.getPropertyStore(), table);
  }

  /** The lineage, if the table has any. Creates nothing. */
  public Optional<Lineage> existingLineage() {
    return lineageNode.read();
  }

  /**
   * As {@link LineageAndPlacement#of}, but it creates no lineage node, so no swap may be opened
   * from the view.
   */
  public LineageAndPlacement readOnlyView() {
    if (existingLineage().isPresent()) {
      return LineageAndPlacement.of(this);
    }
    SegmentPlacement placement = placement();
    return existingLineage().isPresent()
        ? LineageAndPlacement.of(this)
        : new LineageAndPlacement(new Lineage(0, Map.of()), placement, placement.segments());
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

  /** For a dimension table, it has the staged segments in place of the served one. */
  @Override
  public SegmentPlacement placement() {
    SegmentPlacement actual = placementOnServers();
    boolean dimension =
        actual.segments().contains(DimensionSegmentConventions.SERVED_NAME)
            || (actual.segments().isEmpty() && dimensionQuota().isPresent());
    return dimension
        ? new ServedDimensionSegmentZkMetadata(pinot, table).standingFor(recordedSegments(), actual)
        : actual;
  }

  /** Pinot's own ideal state and external view. */
  SegmentPlacement placementOnServers() {
    HelixDataAccessor helix = pinot.getHelixZkManager().getHelixDataAccessor();
    return PLACEMENTS
        .getOrRead(
            helix,
            table,
            () ->
                new IdealStateViewComparison(
                    idealState(),
                    Objects.requireNonNullElseGet(
                        pinot.getTableExternalView(table), () -> new ExternalView(table))))
        .withServersOf(helix);
  }

  @Override
  public OptionalLong dimensionQuota() {
    TableConfig config = pinot.getTableConfig(table);
    return config != null && config.isDimTable()
        ? OptionalLong.of(DimensionSegmentConventions.quota(config))
        : OptionalLong.empty();
  }

  /** A staged segment's metadata says so, even if someone has just changed isDimTable. */
  @Override
  public Optional<CommitResult> switchLookUps(Set<String> segments, Lineage lineage) {
    List<String> heads = segments.stream().filter(SegmentNames::isHead).toList();
    boolean staged =
        records(heads).values().stream()
            .anyMatch(
                head -> head.custom().containsKey(DimensionSegmentConventions.PLANNED_NAME_KEY));
    return staged
        ? new DimensionSegmentSwitcher(pinot, table).switchTo(segments, lineage)
        : Optional.empty();
  }

  @Override
  public OptionalLong rebalanceReportedAt() {
    return RebalanceJobs.lastReportAt(pinot.getPropertyStore(), table);
  }

  @Override
  public Set<String> recordedSegments() {
    return metadata().names();
  }

  @Override
  public Map<String, SegmentRecord> records(Collection<String> segments) {
    return metadata().records(segments);
  }

  @Override
  public long lastUploadAt(Collection<String> segments) {
    return metadata().lastUploadAt(segments);
  }

  @Override
  public boolean backdate(Collection<String> segments) {
    return metadata().backdate(segments);
  }

  public SegmentZkMetadataStore metadata() {
    return new SegmentZkMetadataStore(pinot, table);
  }

  @Override
  public void delete(Collection<String> segments) {
    // A dimension table's servers need the file that they were last given, even by an aborted swap.
    ServedDimensionSegmentZkMetadata served = new ServedDimensionSegmentZkMetadata(pinot, table);
    List<String> unused = segments.stream().filter(name -> !served.pointsTo(name)).toList();
    if (unused.isEmpty()) {
      return;
    }
    // Pinot's deleteSegments takes these two steps, but after 1.5 refuses a segment in the lineage.
    // With a retention of zero, no copy stays in the deep store.
    unassign(unused);
    pinot.getSegmentDeletionManager().deleteSegments(table, unused, Long.valueOf(0));
  }

  @Override
  public void unassign(Collection<String> segments) {
    HelixHelper.removeSegmentsFromIdealState(
        pinot.getHelixZkManager(), table, List.copyOf(segments));
  }

  /** In one write, assigns each segment that has no servers yet to those of another segment. */
  public void assignBeside(Map<String, String> othersBySegment) {
    updateAssignment(
        servers ->
            othersBySegment.forEach(
                (segment, other) ->
                    servers.computeIfAbsent(segment, absent -> servers.get(other))));
  }

  /** Changes the ideal state, which has each segment's states by server, in one write. */
  void updateAssignment(Consumer<Map<String, Map<String, String>>> change) {
    HelixDataAccessor helix = pinot.getHelixZkManager().getHelixDataAccessor();
    DataUpdater<ZNRecord> assign =
        ideal -> {
          if (ideal != null) {
            Map<String, Map<String, String>> servers = ideal.getMapFields();
            change.accept(servers);
            ideal.setIntField(IdealState.IdealStateProperty.NUM_PARTITIONS.name(), servers.size());
          }
          return ideal;
        };
    String path = helix.keyBuilder().idealStates(table).getPath();
    if (!helix.getBaseDataAccessor().update(path, assign, AccessOption.PERSISTENT)) {
      throw new IllegalStateException("ZooKeeper did not take a write to " + path);
    }
  }

  /** Frees what is kept in memory of tables that are gone. */
  public static void forgetTablesExcept(Set<String> tables) {
    MASKS.forgetTablesExcept(tables);
    PLACEMENTS.forgetTablesExcept(tables);
    PlanningCache.CONTROLLER.forgetTablesExcept(tables);
    SegmentZkMetadataStore.forgetTablesExcept(tables);
    ServerReloadRequests.forgetTablesExcept(tables);
  }

  @Override
  public List<Provenance.Mask> masks(Set<String> segments) {
    return MASKS.masks(table, segments, this);
  }

  @Override
  public void erase(Collection<String> segments) {
    DeepStoreTableFolder deepStore = deepStore();
    ControllerThreadsAndTimeouts.forEachInParallel(
        segments,
        segment -> {
          try {
            deepStore.erase(segment);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  public DeepStoreTableFolder deepStore() {
    return DeepStoreTableFolder.of(ControllerFilePathProvider.getInstance().getDataDirURI(), table);
  }

  /** Where servers get a file of the deep store: through the controller, if it is on its disk. */
  public String downloadUrl(String file) {
    DeepStoreTableFolder deepStore = deepStore();
    return deepStore.folder().getScheme().equalsIgnoreCase("file")
        ? URIUtils.constructDownloadUrl(
            ControllerFilePathProvider.getInstance().getVip(),
            TableNameBuilder.extractRawTableName(table),
            file)
        : deepStore.file(file).toString();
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
