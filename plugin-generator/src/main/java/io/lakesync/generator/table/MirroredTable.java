package io.lakesync.generator.table;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.swap.SwapProtocol;
import io.lakesync.core.swap.SwapTiming;
import io.lakesync.core.swap.run.PendingWork;
import io.lakesync.generator.pinot.ClusterSettings;
import io.lakesync.generator.pinot.DependentTables;
import io.lakesync.generator.pinot.HelixSegmentStore;
import io.lakesync.generator.pinot.JobQueue;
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
 * One table on a live controller: the way to its segments, its ledger and its tasks.
 *
 * @param name with the table's type
 */
public record MirroredTable(PinotHelixResourceManager pinot, String name) {
  public String rawName() {
    return TableNameBuilder.extractRawTableName(name);
  }

  public HelixSegmentStore store() {
    return new HelixSegmentStore(pinot, name);
  }

  public MirrorZkState ledger() {
    return new MirrorZkState(pinot.getPropertyStore(), name);
  }

  /** Removes the ledger of a dropped table whose name was taken again before it was tidied. */
  public void forgetPredecessor() {
    ledger()
        .removeIfOlderThan(ZKMetadataProvider.constructPropertyStorePathForResourceConfig(name));
  }

  public SwapTiming timing() {
    return ClusterSettings.read(pinot).timing(pinot.getTableConfig(name));
  }

  public SwapProtocol swaps() {
    return new SwapProtocol(store(), timing(), InstantSource.system());
  }

  public PendingWork dispatch(TaskType type) {
    return new StoredDispatch(new JobQueue(pinot.getHelixZkManager(), type), ledger());
  }

  /**
   * What this config and the table's present schema ask for.
   *
   * @throws Refusal if they cannot be a mirror's
   */
  public MirrorDefinition mirror(MirrorSettings settings, TableConfig config) {
    DependentTables.check(pinot.getPropertyStore(), name);
    return mirror(settings, config, pinot.getTableSchema(name));
  }

  /** As above, with a schema that may not be saved yet. */
  public MirrorDefinition mirror(
      MirrorSettings settings, TableConfig config, @Nullable Schema schema) {
    String realtime = TableNameBuilder.REALTIME.tableNameWithType(rawName());
    return TableRules.mirror(settings, config, schema, pinot.getTableConfig(realtime));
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
  public boolean swapUnderWay() {
    return store().existingLineage().filter(l -> l.open().isPresent() || l.switching()).isPresent();
  }

  private record StoredDispatch(JobQueue jobs, MirrorZkState ledger) implements PendingWork {
    @Override
    public Tasks tasksOf(String swap) {
      return jobs.tasksOf(swap);
    }

    @Override
    public Optional<SnapshotStamp> goalOf(String swap) {
      return ledger.goal(swap);
    }

    @Override
    public Set<String> condemned() {
      return new PendingRepairs(ledger).condemned();
    }
  }
}
