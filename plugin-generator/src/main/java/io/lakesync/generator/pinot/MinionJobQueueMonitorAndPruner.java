package io.lakesync.generator.pinot;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.swap.CombinedTaskState;
import io.lakesync.core.wire.BuildTaskConfig;
import java.time.Duration;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.helix.AccessOption;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.HelixManager;
import org.apache.helix.PropertyKey;
import org.apache.helix.task.JobConfig;
import org.apache.helix.task.JobContext;
import org.apache.helix.task.TargetState;
import org.apache.helix.task.TaskDriver;
import org.apache.helix.task.TaskPartitionState;
import org.apache.helix.task.TaskState;
import org.apache.helix.task.WorkflowConfig;
import org.apache.helix.task.WorkflowContext;
import org.apache.pinot.controller.helix.core.minion.PinotHelixTaskResourceManager;
import org.apache.pinot.core.minion.PinotTaskConfig;
import org.jspecify.annotations.Nullable;

/**
 * The Minion jobs of one of our task types, as Helix queues them: their progress, and the removal
 * of old ones.
 */
public final class MinionJobQueueMonitorAndPruner {
  /**
   * Enough to look at in Pinot's console. Helix reads each one again whenever any segment changes
   * its state, so each adds to the cost of every swap.
   */
  private static final int FINISHED_JOBS_KEPT = 5;

  /** The longest that another controller is assumed to pause in the middle of a submission. */
  private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

  private static final String SUBMITTER = "lakesync.submitter";
  private static final String THIS_PROCESS = UUID.randomUUID().toString();

  private static final Set<TaskState> JOB_ENDS =
      EnumSet.of(TaskState.COMPLETED, TaskState.FAILED, TaskState.ABORTED, TaskState.TIMED_OUT);
  private static final Set<TaskPartitionState> TASK_ENDS =
      EnumSet.of(
          TaskPartitionState.COMPLETED,
          TaskPartitionState.TASK_ERROR,
          TaskPartitionState.TASK_ABORTED,
          TaskPartitionState.TIMED_OUT,
          TaskPartitionState.ERROR);

  private final HelixManager helix;
  private final TaskDriver driver;
  private final String queue;

  public MinionJobQueueMonitorAndPruner(HelixManager helix, TaskType type) {
    this(helix, type.pinotName());
  }

  MinionJobQueueMonitorAndPruner(HelixManager helix, String name) {
    this.helix = helix;
    this.driver = new TaskDriver(helix);
    this.queue = PinotHelixTaskResourceManager.getHelixJobQueueName(name);
  }

  /** Judges by the swap's own tasks, since a job may also hold other tables'. */
  public CombinedTaskState tasksOf(String swap) {
    return tasksWith(
        config ->
            BuildTaskConfig.fromConfig(config)
                .filter(spec -> spec.swap().equals(swap))
                .isPresent());
  }

  /** The state of the tasks with such a config, which are all in one job. */
  CombinedTaskState tasksWith(Predicate<Map<String, String>> wanted) {
    List<String> jobs = jobs();
    WorkflowContext states = driver.getWorkflowContext(queue);
    for (String job : jobs) {
      Set<String> tasks = tasksIn(job, wanted);
      if (!tasks.isEmpty()) {
        return hasEnded(states, job) || haveEnded(driver.getJobContext(job), tasks)
            ? CombinedTaskState.FINISHED
            : CombinedTaskState.RUNNING;
      }
    }
    return CombinedTaskState.UNKNOWN;
  }

  /** Whether someone has stopped the queue, so that no task starts. */
  public boolean stopped() {
    WorkflowConfig config = driver.getWorkflowConfig(queue);
    return config != null && config.getTargetState() == TargetState.STOP;
  }

  /** Marks tasks as submitted by this process, which may then {@link #prune} their job early. */
  public static List<PinotTaskConfig> markAsOwn(List<PinotTaskConfig> tasks) {
    tasks.forEach(task -> task.getConfigs().put(SUBMITTER, THIS_PROCESS));
    return tasks;
  }

  /**
   * Lets a minion work on several of the queue's jobs at once. Pinot creates a queue without that,
   * and there one table's long or hung task keeps every other table's off its minion.
   */
  public void allowOverlap() {
    WorkflowConfig config = driver.getWorkflowConfig(queue);
    if (config == null || config.isAllowOverlapJobAssignment()) {
      return;
    }
    // TaskDriver.updateWorkflow would lose a job that is submitted meanwhile.
    HelixDataAccessor data = helix.getHelixDataAccessor();
    data.getBaseDataAccessor()
        .update(
            data.keyBuilder().resourceConfig(queue).getPath(),
            stored -> {
              if (stored != null) {
                stored.setBooleanField(
                    WorkflowConfig.WorkflowConfigProperty.AllowOverlapJobAssignment.name(), true);
              }
              return stored;
            },
            AccessOption.PERSISTENT);
  }

  /**
   * Deletes all but the latest finished jobs, and the unfinished ones of dropped tables, whose
   * tasks Helix then cancels. Pinot 0.11 submits a job under a lock, and holds the lock until it
   * has seen the job's state. If the job is deleted before that, it holds the lock for ever. So a
   * recent job is deleted only by the controller that submitted it, and only if it was listed from
   * inside that lock.
   */
  public void prune(PinotHelixTaskResourceManager submissions, Predicate<String> tableExists) {
    List<String> submitted = jobsOutsideSubmission(submissions);
    WorkflowContext states = driver.getWorkflowContext(queue);
    Stream<String> old =
        submitted.stream().filter(job -> hasEnded(states, job)).skip(FINISHED_JOBS_KEPT);
    Stream<String> orphaned =
        submitted.stream()
            .filter(job -> !hasEnded(states, job))
            .filter(job -> tablesOf(job).anyMatch(tableExists.negate()));
    remove(Stream.concat(old, orphaned).filter(this::mayRemove));
  }

  /** Deletes all the jobs of a dropped table that {@link #prune} may delete, finished or not. */
  public void pruneJobsOf(
      String table, PinotHelixTaskResourceManager submissions, Predicate<String> tableExists) {
    List<String> submitted = jobsOutsideSubmission(submissions);
    if (!tableExists.test(table)) {
      remove(
          submitted.stream()
              .filter(job -> tablesOf(job).toList().equals(List.of(table)))
              .filter(this::mayRemove));
    }
  }

  private List<String> jobsOutsideSubmission(PinotHelixTaskResourceManager submissions) {
    synchronized (submissions) {
      return jobs();
    }
  }

  private boolean mayRemove(String job) {
    return submittedAt(job) < System.currentTimeMillis() - LONGEST_PAUSE.toMillis() || isOwn(job);
  }

  /** Deletes a table's jobs if it does not exist, whoever submitted them. Not for Pinot 0.11. */
  public void removeJobsOfDropped(String table, Predicate<String> tableExists) {
    // Listed first, so that none can be of a table that is created meanwhile.
    List<String> jobs = jobs();
    if (!tableExists.test(table)) {
      remove(jobs.stream().filter(job -> tablesOf(job).anyMatch(table::equals)));
    }
  }

  /**
   * Takes out the jobs that have lost their config, since Helix starts none that come after one. A
   * controller that has just lost its session can delete a config that its stale cache lacks.
   */
  public void unblock() {
    // A job's config is written before the job joins the queue, so the queue is read first.
    List<String> jobs = jobs();
    HelixDataAccessor data = helix.getHelixDataAccessor();
    remove(
        jobs.stream()
            .filter(job -> !exists(data, data.keyBuilder().resourceConfig(job)))
            .filter(job -> driver.getJobConfig(job) == null));
  }

  private static boolean exists(HelixDataAccessor data, PropertyKey key) {
    return data.getBaseDataAccessor().exists(key.getPath(), AccessOption.PERSISTENT);
  }

  private void remove(Stream<String> jobs) {
    Set<String> toRemove = jobs.collect(Collectors.toSet());
    if (!toRemove.isEmpty()) {
      new JobRemover(helix, queue).remove(toRemove);
    }
  }

  /** The tables whose swaps a job builds. */
  private Stream<String> tablesOf(String job) {
    return Stream.ofNullable(driver.getJobConfig(job))
        .flatMap(config -> config.getTaskConfigMap().values().stream())
        .flatMap(task -> BuildTaskConfig.fromConfig(task.getConfigMap()).stream())
        .map(BuildTaskConfig::table)
        .distinct();
  }

  private boolean isOwn(String job) {
    JobConfig config = driver.getJobConfig(job);
    return config != null
        && config.getTaskConfigMap().values().stream()
            .anyMatch(task -> THIS_PROCESS.equals(task.getConfigMap().get(SUBMITTER)));
  }

  /** A job's name ends in the time of its submission. */
  private static long submittedAt(String job) {
    return NumberUtils.toLong(job.substring(job.lastIndexOf('_') + 1));
  }

  /** Newest first. */
  private List<String> jobs() {
    WorkflowConfig config = driver.getWorkflowConfig(queue);
    if (config == null) {
      return List.of();
    }
    Comparator<String> oldestFirst =
        Comparator.comparingLong(MinionJobQueueMonitorAndPruner::submittedAt);
    return config.getJobDag().getAllNodes().stream().sorted(oldestFirst.reversed()).toList();
  }

  private Set<String> tasksIn(String job, Predicate<Map<String, String>> wanted) {
    JobConfig config = driver.getJobConfig(job);
    if (config == null) {
      return Set.of();
    }
    return config.getTaskConfigMap().values().stream()
        .filter(task -> wanted.test(task.getConfigMap()))
        .map(task -> task.getId())
        .collect(Collectors.toSet());
  }

  private static boolean hasEnded(@Nullable WorkflowContext states, String job) {
    return states != null && JOB_ENDS.contains(states.getJobState(job));
  }

  private static boolean haveEnded(@Nullable JobContext context, Set<String> tasks) {
    if (context == null) {
      return false;
    }
    Map<String, Integer> partitions = context.getTaskIdPartitionMap();
    return tasks.stream()
        .map(partitions::get)
        .allMatch(p -> p != null && TASK_ENDS.contains(context.getPartitionState(p)));
  }
}
