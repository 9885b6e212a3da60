package io.lakesync.generator.table;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.plan.provenance.FileWeights;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.swap.CombinedTaskState;
import io.lakesync.core.swap.SwapCleanupDelays;
import io.lakesync.core.swap.SwapDriver;
import io.lakesync.core.swap.run.EarlierSwapsAndRepairsLookup;
import io.lakesync.generator.mask.MaskEligibilityCheck;
import io.lakesync.generator.pinot.ClusterSettings;
import io.lakesync.generator.pinot.DependentTableCheck;
import io.lakesync.generator.pinot.DimensionSegmentSwitcher;
import io.lakesync.generator.pinot.HelixSwapStore;
import io.lakesync.generator.pinot.MinionJobQueueMonitorAndPruner;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.pinot.state.MirrorZkState;
import io.lakesync.pinot.state.PendingRepairs;
import io.lakesync.pinot.state.SourceColumnsNode;
import io.lakesync.pinot.table.DimensionSegmentConventions;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.helix.model.IdealState;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;

/**
 * One table on a running controller. It gives access to the table's segments, swaps, tasks and
 * ZooKeeper state.
 *
 * @param name with the table's type
 */
public record ControllerTableHandle(PinotHelixResourceManager pinot, String name) {
  public String rawName() {
    return TableNameBuilder.extractRawTableName(name);
  }

  /** The table's config as it is saved now. Empty if the table has been dropped. */
  public Optional<TableConfig> config() {
    return Optional.ofNullable(pinot.getTableConfig(name));
  }

  /** The table's schema as it is saved now. */
  public Optional<Schema> schema() {
    return Optional.ofNullable(pinot.getTableSchema(name));
  }

  public boolean isDimensionTable() {
    return config().filter(TableConfig::isDimTable).isPresent();
  }

  public HelixSwapStore store() {
    return new HelixSwapStore(pinot, name);
  }

  public MirrorZkState zkState() {
    return new MirrorZkState(pinot.getPropertyStore(), name);
  }

  /** Removes the ZooKeeper state of a dropped table of this name, if the clean-up has not yet. */
  public void removeStateOfDroppedNamesake() {
    zkState()
        .removeIfOlderThan(ZKMetadataProvider.constructPropertyStorePathForResourceConfig(name));
  }

  public SwapDriver swapDriver() {
    SwapCleanupDelays timing = ClusterSettings.read(pinot).timing(pinot.getTableConfig(name));
    return new SwapDriver(
        store(), timing, InstantSource.system(), new SwapOutcomeRecorder(this)::report);
  }

  public EarlierSwapsAndRepairsLookup swapsAndRepairs(TaskType type) {
    return new ZkSwapAndRepairLookup(
        new MinionJobQueueMonitorAndPruner(pinot.getHelixZkManager(), type), zkState(), this);
  }

  /** As below, with the table's present schema. */
  public MirrorDefinition mirror(MirrorSettings settings, TableConfig config) {
    return mirror(settings, config, schema());
  }

  /**
   * What this config and this schema ask for, and the table's servers allow.
   *
   * @throws Refusal if they cannot be a mirror's
   */
  public MirrorDefinition mirror(
      MirrorSettings settings, TableConfig config, Optional<Schema> schema) {
    DependentTableCheck.check(pinot.getPropertyStore(), name);
    MirrorDefinition mirror = validate(settings, config, schema.orElse(null));
    return mirror.masks().on()
        ? mirror.with(MaskEligibilityCheck.byServers(pinot, config))
        : mirror;
  }

  /** As above, with a schema that may not be saved yet, and regardless of the servers. */
  public MirrorDefinition validate(
      MirrorSettings settings, TableConfig config, @Nullable Schema schema) {
    if (config.isDimTable()) {
      DimensionTableValidator.checkLocale(Locale.getDefault());
    }
    DimensionTableValidator.checkSegments(config, assignedIfEverADimensionTable(config));
    String realtime = TableNameBuilder.REALTIME.tableNameWithType(rawName());
    return ValidatingMirrorConfigReader.mirror(
        settings, config, schema, pinot.getTableConfig(realtime));
  }

  /** Spares ordinary tables the read of their ideal state, which can be large. */
  private Set<String> assignedIfEverADimensionTable(TableConfig config) {
    if (!config.isDimTable()
        && pinot.getSegmentZKMetadata(name, DimensionSegmentConventions.SERVED_NAME) == null) {
      return Set.of();
    }
    IdealState ideal = pinot.getTableIdealState(name);
    return ideal == null ? Set.of() : ideal.getPartitionSet();
  }

  /** Opens the mirror's source, with the former names of its columns. */
  public LakeTable openSource(MirrorDefinition mirror) {
    return new StoredNameHistoryLakeTable(mirror.openSource(), new SourceColumnsNode(zkState()));
  }

  /** The most tasks that a job for this table alone may have. */
  public int maxTasks(MirrorSettings settings) {
    return Math.min(settings.maxTasks(), ClusterSettings.maxTasksPerJob(pinot));
  }

  /** Whether an open swap wants this segment. */
  public boolean awaits(String segment) {
    return store().existingLineage().filter(lineage -> lineage.awaits(segment)).isPresent();
  }

  /** Whether a swap is open, or is committed and the brokers have yet to hear of it. */
  public boolean hasSwapUnderWay() {
    return store()
        .existingLineage()
        .filter(l -> l.open().isPresent() || l.hasUnconfirmedCommit())
        .isPresent();
  }

  private record ZkSwapAndRepairLookup(
      MinionJobQueueMonitorAndPruner jobs, MirrorZkState zkState, ControllerTableHandle table)
      implements EarlierSwapsAndRepairsLookup {
    @Override
    public CombinedTaskState tasksOf(String swap) {
      return jobs.tasksOf(swap);
    }

    @Override
    public Optional<SnapshotStamp> snapshotOf(String swap) {
      return zkState.snapshotOf(swap);
    }

    @Override
    public Set<String> segmentsToRepair() {
      Set<String> segments = new HashSet<>(new PendingRepairs(zkState).segmentsToRepair());
      if (table.isDimensionTable()) {
        segments.addAll(
            new DimensionSegmentSwitcher(table.pinot(), table.name()).segmentsToRebuild());
      }
      return segments;
    }

    @Override
    public Set<String> unmaskableBases(String swap) {
      return zkState.unmaskableBases(swap);
    }

    @Override
    public FileWeights overweightFiles(String swap) {
      return zkState.overweightFiles(swap);
    }
  }
}
