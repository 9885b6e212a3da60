package io.lakesync.generator.pinot;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.swap.CombinedTaskState;
import io.lakesync.core.wire.verify.VerificationTaskConfig;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.helix.HelixManager;
import org.apache.helix.task.JobConfig;
import org.apache.helix.task.TaskConfig;
import org.apache.helix.task.TaskDriver;
import org.apache.helix.task.WorkflowConfig;
import org.apache.pinot.controller.helix.core.minion.PinotHelixTaskResourceManager;
import org.apache.pinot.core.minion.PinotTaskConfig;

/**
 * The Helix job queue for verification tasks. They have their table's task type, but a queue of
 * their own, in which a minion takes one job at a time. That bounds the heap that they use.
 */
public record VerificationQueue(HelixManager helix) {
  /** The queue's name in Pinot's console. */
  public static final String NAME = "LakeSyncVerification";

  private static final Duration TASK_LIMIT = Duration.ofDays(1);

  /** A task reports its own failures, so it is tried again only if its minion is lost. */
  private static final int ATTEMPTS = 2;

  public MinionJobQueueMonitorAndPruner jobs() {
    return new MinionJobQueueMonitorAndPruner(helix, NAME);
  }

  public CombinedTaskState tasksOf(String verification) {
    return jobs()
        .tasksWith(
            config ->
                VerificationTaskConfig.fromConfig(config)
                    .filter(spec -> spec.verification().equals(verification))
                    .isPresent());
  }

  public void submit(TaskType type, String minionTag, List<VerificationTaskConfig> specs) {
    if (specs.isEmpty()) {
      return;
    }
    // Pinot takes the names of jobs and tasks apart at their underscores.
    String job =
        String.join(
            "_", "Task", NAME, specs.get(0).verification(), "" + System.currentTimeMillis());
    List<PinotTaskConfig> tasks =
        MinionJobQueueMonitorAndPruner.markAsOwn(
            specs.stream().map(s -> new PinotTaskConfig(type.pinotName(), s.toConfig())).toList());
    List<TaskConfig> named =
        IntStream.range(0, tasks.size())
            .mapToObj(i -> tasks.get(i).toHelixTaskConfig(job + "_" + i))
            .toList();
    TaskDriver driver = new TaskDriver(helix);
    driver.enqueueJob(
        ensureQueue(driver),
        job,
        new JobConfig.Builder()
            .addTaskConfigs(named)
            .setInstanceGroupTag(minionTag)
            .setTimeoutPerTask(TASK_LIMIT.toMillis())
            .setNumConcurrentTasksPerInstance(1)
            .setMaxAttemptsPerTask(ATTEMPTS)
            .setIgnoreDependentJobFailure(true)
            .setFailureThreshold(Integer.MAX_VALUE));
  }

  private static synchronized String ensureQueue(TaskDriver driver) {
    String queue = PinotHelixTaskResourceManager.getHelixJobQueueName(NAME);
    if (driver.getWorkflowConfig(queue) == null) {
      driver.createQueue(
          new org.apache.helix.task.JobQueue.Builder(queue)
              .setWorkflowConfig(
                  new WorkflowConfig.Builder().setParallelJobs(Integer.MAX_VALUE).build())
              .build());
    }
    return queue;
  }
}
