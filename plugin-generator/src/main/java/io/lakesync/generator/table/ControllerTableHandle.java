package io.lakesync.generator.table;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.swap.CombinedTaskState;
import io.lakesync.core.swap.SwapCleanupDelays;
import io.lakesync.core.swap.SwapDriver;
import io.lakesync.core.swap.run.EarlierSwapsAndRepairsLookup;
import io.lakesync.generator.mask.MaskEligibilityCheck;
import io.lakesync.generator.pinot.ClusterSettings;
import io.lakesync.generator.pinot.DependentTableCheck;
import io.lakesync.generator.pinot.HelixSwapStore;
import io.lakesync.generator.pinot.MinionJobQueue;
import io.lakesync.pinot.state.MirrorZkState;
import io.lakesync.pinot.state.PendingRepairs;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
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
        new MinionJobQueue(pinot.getHelixZkManager(), type), zkState());
  }

  /**
   * What this config and the table's present schema ask for, and its servers allow.
   *
   * @throws Refusal if they cannot be a mirror's
   */
  public MirrorDefinition mirror(MirrorSettings settings, TableConfig config) {
    DependentTableCheck.check(pinot.getPropertyStore(), name);
    MirrorDefinition mirror = mirror(settings, config, pinot.getTableSchema(name));
    return mirror.masks().on()
        ? mirror.with(MaskEligibilityCheck.byServers(pinot, config))
        : mirror;
  }

  /** As above, with a schema that may not be saved yet, and regardless of the servers. */
  public MirrorDefinition mirror(
      MirrorSettings settings, TableConfig config, @Nullable Schema schema) {
    String realtime = TableNameBuilder.REALTIME.tableNameWithType(rawName());
    return ValidatingMirrorConfigReader.mirror(
        settings, config, schema, pinot.getTableConfig(realtime));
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

  private record ZkSwapAndRepairLookup(MinionJobQueue jobs, MirrorZkState zkState)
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
      return new PendingRepairs(zkState).segmentsToRepair();
    }

    @Override
    public Set<String> unmaskableBases(String swap) {
      return zkState.unmaskableBases(swap);
    }
  }
}
