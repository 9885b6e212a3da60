package io.lakesync.generator.controller;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.pinot.adapter.HelixJobParameters;
import io.lakesync.pinot.adapter.PinotAdapter;
import io.lakesync.pinot.table.TaskEntries;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.helix.task.JobConfig;
import org.apache.pinot.common.metrics.ControllerMeter;
import org.apache.pinot.controller.helix.core.minion.ClusterInfoAccessor;
import org.apache.pinot.core.minion.PinotTaskConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Submits a run's tasks as one Minion job, with the settings that Pinot itself would use. */
record JobSubmitter(ClusterInfoAccessor cluster, TaskType type) {
  private static final Logger LOG = LoggerFactory.getLogger(JobSubmitter.class);
  private static final String TRIGGERED_BY = "triggeredBy";

  void submit(TableConfig table, List<PinotTaskConfig> tasks) {
    String tag = TaskEntries.minionTag(type, table);
    // Pinot 1.x puts this in the entry, and copies it to the tasks that it submits itself.
    Optional.ofNullable(TaskEntries.entry(type, table).get(TRIGGERED_BY))
        .ifPresent(trigger -> tasks.forEach(task -> task.getConfigs().put(TRIGGERED_BY, trigger)));
    try {
      PinotAdapter.current()
          .submit(
              cluster.getPinotHelixTaskResourceManager(),
              tasks,
              new HelixJobParameters(
                  tag,
                  Long.parseLong(setting(tag, "timeoutMs", JobConfig.DEFAULT_TIMEOUT_PER_TASK)),
                  Integer.parseInt(setting(tag, "numConcurrentTasksPerInstance", 1)),
                  Integer.parseInt(setting(tag, "maxAttemptsPerTask", 1))));
      cluster
          .getControllerMetrics()
          .addMeteredTableValue(
              type.pinotName(), ControllerMeter.NUMBER_TASKS_SUBMITTED, tasks.size());
    } catch (RuntimeException e) {
      LOG.warn("{}: could not submit the tasks; the next run will", table.getTableName(), e);
    }
  }

  /** A cluster setting of the task type. Pinot's own getters for these differ between releases. */
  private String setting(String tag, String name, long otherwise) {
    return Stream.of(tag + "." + name, name)
        .map(key -> cluster.getClusterConfig(type.pinotName() + "." + key))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(Long.toString(otherwise));
  }
}
