package io.lakesync.generator.controller;

import static java.util.Objects.requireNonNull;

import io.lakesync.core.BackgroundThreads;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.swap.run.TaskRequests;
import io.lakesync.generator.pinot.ClusterSettings;
import io.lakesync.generator.pinot.ControllerVersions;
import io.lakesync.generator.pinot.JobQueue;
import io.lakesync.generator.table.IngestionFunctions;
import io.lakesync.generator.table.MirroredTable;
import io.lakesync.generator.table.TableRules;
import io.lakesync.pinot.state.PluginPresence;
import io.lakesync.pinot.table.TaskEntries;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.helix.task.JobConfig;
import org.apache.pinot.common.metrics.ControllerMeter;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.controller.helix.core.minion.ClusterInfoAccessor;
import org.apache.pinot.controller.helix.core.minion.generator.BaseTaskGenerator;
import org.apache.pinot.core.minion.PinotTaskConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Generates the tasks of one task type. Pinot holds a controller-wide lock meanwhile, so runs go on
 * threads of their own, and submit their tasks by themselves unless a REST request waits for them.
 */
public abstract class MirrorGenerator extends BaseTaskGenerator {
  private static final Logger LOG = LoggerFactory.getLogger(MirrorGenerator.class);
  private static final Duration RUN_LIMIT = Duration.ofMinutes(30);
  private static final String TRIGGERED_BY = "triggeredBy";

  private final TaskType type;
  private final TaskRequests requests = TaskRequests.CONTROLLER;
  private final Set<String> running = ConcurrentHashMap.newKeySet();

  protected MirrorGenerator(TaskType type) {
    this.type = type;
  }

  @Override
  public void init(ClusterInfoAccessor cluster) {
    super.init(cluster);
    IngestionFunctions.allowGroovy(ControllerVersions.allowsIngestionGroovy(cluster));
    PluginPresence.keep(PluginPresence.Role.CONTROLLER, pinot()::getPropertyStore);
    CleanupScheduler.start(cluster);
  }

  @Override
  public String getTaskType() {
    return type.pinotName();
  }

  @Override
  public List<PinotTaskConfig> generateTasks(List<TableConfig> tables) {
    List<PinotTaskConfig> tasks = new ArrayList<>();
    generateTasks(tables, tasks);
    return tasks;
  }

  /**
   * The form that Pinot 1.x calls, with the tasks that the job has so far. A job gets one table's
   * tasks only, since a minion takes a job's tasks in turn, and one that hangs holds up the rest.
   */
  public void generateTasks(List<TableConfig> tables, List<PinotTaskConfig> tasks) {
    // A run has reported its own failure, which must not stop the other tables.
    List<CompletableFuture<List<PinotTaskConfig>>> runs =
        tables.stream().map(table -> start(table).exceptionally(reported -> List.of())).toList();
    for (int i = 0; i < runs.size(); i++) {
      TableConfig table = tables.get(i);
      boolean pinotSubmits =
          tasks.isEmpty()
              && ControllerVersions.queuesFor(pinot(), TaskEntries.minionTag(type, table));
      if (pinotSubmits) {
        tasks.addAll(await(table, runs.get(i), requests.timeLeft()));
      } else {
        submitWhenDone(table, runs.get(i));
        requests.await(runs.get(i), requests.timeLeft());
      }
    }
  }

  /**
   * Pinot 1.x calls this with the config that it then saves. It reads neither the source nor any
   * key file. Pinot next refuses a new table if a dropped one of that name has left a job.
   */
  public void validateTaskConfigs(TableConfig table, Schema schema, Map<String, String> entry) {
    TableRules.showNulls(table, schema);
    new MirroredTable(pinot(), table.getTableName())
        .mirror(MirrorSettings.withoutKeyFiles(type, entry), table, schema);
    new JobQueue(pinot().getHelixZkManager(), type)
        .removeJobsOfDropped(table.getTableName(), pinot()::hasTable);
  }

  /** For {@code /tasks/execute}. */
  @Override
  public List<PinotTaskConfig> generateTasks(TableConfig table, Map<String, String> overrides) {
    if (overrides.keySet().stream()
        .anyMatch(key -> key.contains(".ingestion.") || key.startsWith("lakesync."))) {
      throw new Refusal(
          "A mirror's settings come from its table config alone. Put them there, and send none.");
    }
    return await(table, start(table), TaskRequests.ONE_TABLE_WAIT);
  }

  private CompletableFuture<List<PinotTaskConfig>> start(TableConfig table) {
    String name = table.getTableName();
    if (!running.add(name)) {
      return CompletableFuture.completedFuture(List.of());
    }
    CompletableFuture<List<PinotTaskConfig>> result = new CompletableFuture<>();
    BackgroundThreads.WORKERS.execute(
        () -> {
          try {
            BackgroundThreads.within(RUN_LIMIT, () -> run(table, result));
          } catch (RuntimeException | Error e) {
            result.completeExceptionally(e);
          } finally {
            running.remove(name);
          }
        });
    return result;
  }

  /** No request waits for a run that finds a swap under way, which may wait for the brokers. */
  private void run(TableConfig table, CompletableFuture<List<PinotTaskConfig>> result) {
    MirroredTable mirror = new MirroredTable(pinot(), table.getTableName());
    if (mirror.swapUnderWay()) {
      result.complete(List.of());
    }
    List<PinotTaskConfig> tasks =
        JobQueue.claim(
            new TaskGeneration(mirror, type)
                .run(
                    table,
                    ClusterSettings.maxTasksPerJob(pinot()),
                    _clusterInfoAccessor.getVipUrl()));
    if (!result.complete(tasks)) {
      submit(table, tasks);
    }
  }

  /** The run's tasks if it ends in time, or else none. */
  private List<PinotTaskConfig> await(
      TableConfig table, CompletableFuture<List<PinotTaskConfig>> run, Duration limit) {
    requests.await(run, limit);
    if (!run.isDone()) {
      submitWhenDone(table, run);
      return List.of();
    }
    try {
      return run.join();
    } catch (CompletionException e) {
      throw new Refusal(String.valueOf(requireNonNull(e.getCause()).getMessage()), e);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The run and the submission log their failures.
  private void submitWhenDone(TableConfig table, CompletableFuture<List<PinotTaskConfig>> run) {
    run.thenAcceptAsync(tasks -> submit(table, tasks), BackgroundThreads.WORKERS);
  }

  private void submit(TableConfig table, List<PinotTaskConfig> tasks) {
    if (tasks.isEmpty()) {
      return;
    }
    String tag = TaskEntries.minionTag(type, table);
    // Pinot 1.x puts this in the entry, and copies it to the tasks that it submits itself.
    Optional.ofNullable(TaskEntries.entry(type, table).get(TRIGGERED_BY))
        .ifPresent(trigger -> tasks.forEach(task -> task.getConfigs().put(TRIGGERED_BY, trigger)));
    try {
      ControllerVersions.submit(
          _clusterInfoAccessor.getPinotHelixTaskResourceManager(),
          tasks,
          tag,
          Long.parseLong(typeSetting(tag, "timeoutMs", JobConfig.DEFAULT_TIMEOUT_PER_TASK)),
          Integer.parseInt(typeSetting(tag, "numConcurrentTasksPerInstance", 1)),
          Integer.parseInt(typeSetting(tag, "maxAttemptsPerTask", 1)));
      _clusterInfoAccessor
          .getControllerMetrics()
          .addMeteredTableValue(
              getTaskType(), ControllerMeter.NUMBER_TASKS_SUBMITTED, tasks.size());
    } catch (RuntimeException e) {
      LOG.warn("{}: could not submit the tasks; the next run will", table.getTableName(), e);
    }
  }

  /** Pinot's own getters for these differ between versions. */
  private String typeSetting(String tag, String name, long otherwise) {
    return Stream.of(tag + "." + name, name)
        .map(key -> _clusterInfoAccessor.getClusterConfig(getTaskType() + "." + key))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(Long.toString(otherwise));
  }

  private PinotHelixResourceManager pinot() {
    return _clusterInfoAccessor.getPinotHelixResourceManager();
  }
}
