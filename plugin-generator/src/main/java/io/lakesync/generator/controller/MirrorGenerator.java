package io.lakesync.generator.controller;

import static java.util.Objects.requireNonNull;

import io.lakesync.common.Refusal;
import io.lakesync.common.settings.Settings;
import io.lakesync.common.settings.TaskType;
import io.lakesync.common.task.Presence;
import io.lakesync.common.task.TaskEntries;
import io.lakesync.generator.pinot.ClusterSettings;
import io.lakesync.generator.pinot.ControllerVersions;
import io.lakesync.generator.pinot.JobQueue;
import io.lakesync.generator.pinot.Threads;
import io.lakesync.generator.table.IngestionFunctions;
import io.lakesync.generator.table.MirroredTable;
import io.lakesync.generator.table.TableRules;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.helix.task.JobConfig;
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
 * threads of their own, and one that outlasts a short wait submits its tasks by itself.
 */
public abstract class MirrorGenerator extends BaseTaskGenerator {
  private static final Logger LOG = LoggerFactory.getLogger(MirrorGenerator.class);
  private static final Duration WAIT = Duration.ofSeconds(15);
  private static final Duration SLOW_TO_FAIL = Duration.ofSeconds(1);
  private static final Duration RUN_LIMIT = Duration.ofMinutes(30);

  private final TaskType type;
  private final Set<String> running = ConcurrentHashMap.newKeySet();

  /** Tables whose last run took long to fail. Pinot's lock is not held for their next. */
  private final Set<String> failedSlowly = ConcurrentHashMap.newKeySet();

  protected MirrorGenerator(TaskType type) {
    this.type = type;
  }

  @Override
  public void init(ClusterInfoAccessor cluster) {
    super.init(cluster);
    IngestionFunctions.allowGroovy(ControllerVersions.allowsIngestionGroovy(cluster));
    Presence.keep(Presence.Role.CONTROLLER, pinot()::getPropertyStore);
    Janitor.start(cluster);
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

  /** The form that Pinot 1.x calls, with the tasks that the job has so far. */
  public void generateTasks(List<TableConfig> tables, List<PinotTaskConfig> tasks) {
    long deadline = System.nanoTime() + WAIT.toNanos();
    int room = ClusterSettings.maxTasksPerJob(pinot());
    int maxTasks = Math.max(1, room / Math.max(1, tables.size()));
    List<CompletableFuture<List<PinotTaskConfig>>> runs =
        tables.stream().map(table -> start(table, maxTasks)).toList();
    for (int i = 0; i < runs.size(); i++) {
      TableConfig table = tables.get(i);
      // A run has reported its own failure, which must not stop the other tables.
      List<PinotTaskConfig> ready =
          await(table, runs.get(i).exceptionally(reported -> List.of()), deadline);
      if (tasks.size() + ready.size() <= room
          && ControllerVersions.queuesFor(pinot(), TaskEntries.minionTag(type, table))) {
        tasks.addAll(ready);
      } else {
        Threads.WORKERS.execute(() -> submit(table, ready));
      }
    }
  }

  /**
   * Pinot 1.x calls this with the config that it then saves. It reads neither the source nor any
   * key file.
   */
  public void validateTaskConfigs(TableConfig table, Schema schema, Map<String, String> entry) {
    TableRules.showNulls(table, schema);
    new MirroredTable(pinot(), table.getTableName())
        .mirror(Settings.withoutKeyFiles(type, entry), table, schema);
  }

  /** For {@code /tasks/execute}. */
  @Override
  public List<PinotTaskConfig> generateTasks(TableConfig table, Map<String, String> overrides) {
    if (overrides.keySet().stream()
        .anyMatch(key -> key.contains(".ingestion.") || key.startsWith("lakesync."))) {
      throw new Refusal(
          "A mirror's settings come from its table config alone. Put them there, and send none.");
    }
    long deadline = System.nanoTime() + WAIT.toNanos();
    return await(table, start(table, ClusterSettings.maxTasksPerJob(pinot())), deadline);
  }

  private CompletableFuture<List<PinotTaskConfig>> start(TableConfig table, int maxTasks) {
    String name = table.getTableName();
    if (!running.add(name)) {
      return CompletableFuture.completedFuture(List.of());
    }
    CompletableFuture<List<PinotTaskConfig>> result = new CompletableFuture<>();
    Threads.WORKERS.execute(
        () -> {
          try {
            Threads.within(RUN_LIMIT, () -> run(table, maxTasks, result));
          } catch (RuntimeException | Error e) {
            result.completeExceptionally(e);
          } finally {
            running.remove(name);
          }
        });
    return result;
  }

  /**
   * A run that finds a swap under way may wait for the brokers' replies. The thread that delivers
   * those also takes Pinot's lock, so such a run lets go of it first.
   */
  private void run(
      TableConfig table, int maxTasks, CompletableFuture<List<PinotTaskConfig>> result) {
    String name = table.getTableName();
    MirroredTable mirror = new MirroredTable(pinot(), name);
    if (failedSlowly.remove(name) || mirror.swapUnderWay()) {
      result.complete(List.of());
    }
    long began = System.nanoTime();
    try {
      List<PinotTaskConfig> tasks =
          JobQueue.claim(
              new Generation(mirror, type).run(table, maxTasks, _clusterInfoAccessor.getVipUrl()));
      if (!result.complete(tasks)) {
        submit(table, tasks);
      }
    } catch (Refusal reported) {
      if (System.nanoTime() - began > SLOW_TO_FAIL.toNanos()) {
        failedSlowly.add(name);
      }
      throw reported;
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The run and the submission log their failures.
  private List<PinotTaskConfig> await(
      TableConfig table, CompletableFuture<List<PinotTaskConfig>> run, long deadline) {
    try {
      return run.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException e) {
      throw new Refusal(String.valueOf(requireNonNull(e.getCause()).getMessage()), e);
    } catch (TimeoutException | InterruptedException e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      LOG.info("{}: the run is slow, and goes on in the background", table.getTableName());
      run.thenAcceptAsync(tasks -> submit(table, tasks), Threads.WORKERS);
      return List.of();
    }
  }

  private void submit(TableConfig table, List<PinotTaskConfig> tasks) {
    if (tasks.isEmpty()) {
      return;
    }
    String tag = TaskEntries.minionTag(type, table);
    try {
      ControllerVersions.submit(
          _clusterInfoAccessor.getPinotHelixTaskResourceManager(),
          tasks,
          tag,
          Long.parseLong(typeSetting(tag, "timeoutMs", JobConfig.DEFAULT_TIMEOUT_PER_TASK)),
          Integer.parseInt(typeSetting(tag, "numConcurrentTasksPerInstance", 1)));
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
