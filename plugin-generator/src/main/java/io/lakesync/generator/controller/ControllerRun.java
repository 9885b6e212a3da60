package io.lakesync.generator.controller;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.swap.incremental.PlanningCache;
import io.lakesync.core.swap.run.BackgroundRunScheduler;
import io.lakesync.core.swap.run.LargeListingLimiter;
import io.lakesync.core.swap.run.MirrorRun;
import io.lakesync.core.swap.run.RunResult;
import io.lakesync.core.wire.BuildTaskConfig;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.generator.pinot.MinionJobQueueMonitorAndPruner;
import io.lakesync.generator.schema.SchemaFollowingLakeTable;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.generator.table.SavedConfigAndSchema;
import io.lakesync.generator.table.SchemaNullHandlingEnabler;
import io.lakesync.generator.table.SwapAndRecipeHistoryRecorder;
import io.lakesync.generator.table.TableWithTaskEntry;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.pinot.adapter.PinotAdapter;
import io.lakesync.pinot.state.MirrorPauseNode;
import io.lakesync.pinot.state.OwedRunNodes;
import io.lakesync.pinot.state.RedactingFailureReporter;
import io.lakesync.pinot.table.DeepStoreTableFolder;
import io.lakesync.pinot.table.TaskEntries;
import java.net.URI;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.pinot.controller.helix.core.minion.ClusterInfoAccessor;
import org.apache.pinot.core.minion.PinotTaskConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A {@link MirrorRun} on a real controller: reads the table's config, and makes Pinot's tasks. */
final class ControllerRun implements BackgroundRunScheduler.TableRun<PinotTaskConfig> {
  private static final Logger LOG = LoggerFactory.getLogger(ControllerRun.class);
  private static final Random RANDOM = new SecureRandom();
  private static final InstantSource CLOCK = InstantSource.system();
  private static final int MAX_STARTS = 20;

  private final ClusterInfoAccessor cluster;
  private final TaskType type;
  private final TableConfig config;
  private final ControllerTableHandle table;
  private final Purpose purpose;

  /** What a run is for. */
  enum Purpose {
    /** To reach the source's latest or pinned snapshot. */
    SYNC,
    /** Only to rebuild the masked segments that are due. */
    COMPACTION
  }

  ControllerRun(ClusterInfoAccessor cluster, TaskType type, TableConfig config, Purpose purpose) {
    this.purpose = purpose;
    this.cluster = cluster;
    this.type = type;
    this.config = config;
    this.table =
        new ControllerTableHandle(cluster.getPinotHelixResourceManager(), config.getTableName());
  }

  @Override
  public String table() {
    return table.name();
  }

  @Override
  public boolean hasSwapUnderWay() {
    return table.hasSwapUnderWay();
  }

  @Override
  public List<PinotTaskConfig> run() {
    long began = CLOCK.millis();
    RedactingFailureReporter failures = new RedactingFailureReporter(table.name());
    try {
      table.removeStateOfDroppedNamesake();
      if (isStoppedByPause()) {
        followUps().clear();
        return List.of();
      }
      RunResult result = reconcileLatestConfig(failures);
      if (purpose == Purpose.SYNC) {
        noteOutcome(result);
      }
      return result instanceof RunResult.Opened opened
          ? submitIfTagChanged(storePlans(opened))
          : List.of();
    } catch (RuntimeException | Error e) {
      // An interrupt that stopped the run must not also stop its failure from being recorded.
      Thread.interrupted();
      if (purpose == Purpose.SYNC) {
        followUps().clear();
      }
      // A compaction seeks no newer snapshot, so its failure must not outlast a later compaction.
      throw failures.report(e, table.zkState(), purpose == Purpose.SYNC ? began : 0);
    }
  }

  @Override
  public boolean pinotCanQueue() {
    return PinotAdapter.current().queuesFor(table.pinot(), TaskEntries.minionTag(type, config));
  }

  @Override
  public void submit(List<PinotTaskConfig> tasks) {
    new JobSubmitter(cluster, type).submit(config, tasks);
  }

  private boolean isStoppedByPause() {
    return purpose == Purpose.SYNC && isPaused();
  }

  private boolean isPaused() {
    return new MirrorPauseNode(table.zkState()).get().paused();
  }

  /**
   * Returns the tasks that are left to submit. Whoever gets them goes by the minion tag of the
   * config that the run was started with.
   */
  private List<PinotTaskConfig> submitIfTagChanged(List<PinotTaskConfig> tasks) {
    TableConfig latest = table.config().orElse(config);
    if (TaskEntries.minionTag(type, latest).equals(TaskEntries.minionTag(type, config))) {
      return tasks;
    }
    new JobSubmitter(cluster, type).submit(latest, tasks);
    return List.of();
  }

  /**
   * Starts again if the table is edited while the run waits for an earlier swap or the source, or
   * by the run itself as it follows the source's schema.
   */
  private RunResult reconcileLatestConfig(RedactingFailureReporter failures) {
    for (int starts = 0; starts < MAX_STARTS; starts++) {
      Optional<TableConfig> stored = table.config();
      TableConfig latest = stored.orElse(config);
      MirrorSettings settings = failures.settings(type, latest);
      new SchemaNullHandlingEnabler(table).ensure();
      Optional<Schema> schema = table.schema();
      SavedConfigAndSchema saved = SavedConfigAndSchema.of(stored, schema);
      try {
        RunResult result =
            reconcile(
                new TableWithTaskEntry(table, type, latest),
                table.mirror(settings, latest, schema),
                () -> saved.isCurrent(table) && !isStoppedByPause());
        if (!(result instanceof RunResult.Busy) || saved.isCurrent(table)) {
          return result;
        }
      } catch (Refusal refusal) {
        if (Thread.currentThread().isInterrupted() || saved.isCurrent(table)) {
          throw refusal;
        }
      }
    }
    throw new Refusal(
        "The table's schema or config changed %s times during one run. Stop whatever keeps editing them. The next run retries."
            .formatted(MAX_STARTS));
  }

  private RunResult reconcile(
      TableWithTaskEntry configured, MirrorDefinition mirror, BooleanSupplier isCurrent) {
    table.zkState().create();
    MirrorRun run =
        new MirrorRun(
            table.store(),
            table.swapDriver(),
            table.swapsAndRepairs(type),
            isCurrent,
            CLOCK,
            RANDOM,
            (planner, swap, version) ->
                planner.plan(swap, version, PlanningCache.CONTROLLER.of(table.name())));
    Supplier<LakeTable> source =
        () ->
            new LargeListingLimiter(
                purpose == Purpose.SYNC
                    ? new SchemaFollowingLakeTable(configured, mirror, isCurrent)
                    : table.openSource(mirror));
    int maxTasks = table.maxTasks(mirror.settings());
    if (purpose == Purpose.SYNC) {
      return run.reconcile(mirror, source, maxTasks);
    }
    followUps().noteCompaction();
    return isPaused()
        ? run.compactWhilePaused(mirror, source, maxTasks)
        : run.compact(mirror, source, maxTasks);
  }

  private void noteOutcome(RunResult result) {
    if (result instanceof RunResult.Busy) {
      followUps().requestRunIfCompacting();
    } else {
      followUps().clear();
    }
    if (result instanceof RunResult.UpToDate upToDate) {
      table.zkState().putUpToDate(upToDate.stamp());
    }
  }

  private OwedRunNodes followUps() {
    return new OwedRunNodes(table.zkState());
  }

  /** Stores each task's plan in ZooKeeper, and returns task configs that point to them. */
  private List<PinotTaskConfig> storePlans(RunResult.Opened opened) {
    List<TaskPlan> plans = opened.tasks();
    new SwapAndRecipeHistoryRecorder(table).opened(plans.get(0).recipe());
    table.zkState().putPlan(opened.swap(), plans);
    new MinionJobQueueMonitorAndPruner(table.pinot().getHelixZkManager(), type).allowOverlap();
    LOG.info(
        "{}: opened swap {} for snapshot {}, to build {} segments and mask {} in {} tasks{}",
        table.name(),
        opened.swap(),
        plans.get(0).snapshot().id(),
        plans.stream()
            .flatMap(plan -> plan.orders().stream())
            .mapToInt(spec -> spec.names().size())
            .sum(),
        plans.stream().mapToInt(plan -> plan.masks().size()).sum(),
        plans.size(),
        opened.incremental()
            ? "; planned from the log's tail, with " + opened.unreadSegments() + " segments unread"
            : "");
    String controller = cluster.getVipUrl();
    Optional<URI> deepStore =
        Optional.of(table.store().deepStore())
            .filter(DeepStoreTableFolder::takesDirectWrites)
            .map(DeepStoreTableFolder::folder);
    return MinionJobQueueMonitorAndPruner.markAsOwn(
        IntStream.range(0, plans.size())
            .mapToObj(
                task ->
                    new BuildTaskConfig(table.name(), opened.swap(), task, controller, deepStore))
            .map(task -> new PinotTaskConfig(type.pinotName(), task.toConfig()))
            .toList());
  }
}
