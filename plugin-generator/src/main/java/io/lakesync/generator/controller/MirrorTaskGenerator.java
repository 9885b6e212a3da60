package io.lakesync.generator.controller;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.swap.run.BackgroundRunScheduler;
import io.lakesync.core.swap.run.RestRequestRunWaiter;
import io.lakesync.generator.pinot.MinionJobQueueMonitorAndPruner;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.generator.table.ValidatingMirrorConfigReader;
import io.lakesync.pinot.state.PluginPresence;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.controller.helix.core.minion.ClusterInfoAccessor;
import org.apache.pinot.controller.helix.core.minion.generator.BaseTaskGenerator;
import org.apache.pinot.core.minion.PinotTaskConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;

/**
 * The task generator that Pinot calls, for one task type. It hands each call to a {@link
 * BackgroundRunScheduler}.
 */
public abstract class MirrorTaskGenerator extends BaseTaskGenerator {
  static final Duration RUN_LIMIT = Duration.ofMinutes(30);

  private final TaskType type;
  private final BackgroundRunScheduler<PinotTaskConfig> scheduler =
      new BackgroundRunScheduler<>(RestRequestRunWaiter.CONTROLLER, RUN_LIMIT);

  protected MirrorTaskGenerator(TaskType type) {
    this.type = type;
  }

  @Override
  public void init(ClusterInfoAccessor cluster) {
    super.init(cluster);
    PluginPresence.startAnnouncing(PluginPresence.Role.CONTROLLER, pinot()::getPropertyStore);
    MirrorMaintenanceScheduler.start(cluster);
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
    scheduler.schedule(tables.stream().map(this::runOf).toList(), tasks);
  }

  /**
   * Pinot 1.x calls this before it saves a table config. It reads neither the source nor any key
   * file. It also removes the jobs that a dropped table of the same name has left, since Pinot
   * would refuse the new table while they exist.
   */
  public void validateTaskConfigs(TableConfig table, Schema schema, Map<String, String> entry) {
    ValidatingMirrorConfigReader.enableNullHandling(table, schema);
    new ControllerTableHandle(pinot(), table.getTableName())
        .validate(MirrorSettings.withoutKeyFiles(type, entry), table, schema);
    new MinionJobQueueMonitorAndPruner(pinot().getHelixZkManager(), type)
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
    return scheduler.execute(runOf(table), RestRequestRunWaiter.ONE_TABLE_WAIT);
  }

  private ControllerRun runOf(TableConfig config) {
    return new ControllerRun(_clusterInfoAccessor, type, config, ControllerRun.Purpose.SYNC);
  }

  private PinotHelixResourceManager pinot() {
    return _clusterInfoAccessor.getPinotHelixResourceManager();
  }
}
