package io.lakesync.generator.pinot;

import io.lakesync.pinot.state.PropertyStoreNodes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import org.apache.helix.AccessOption;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.HelixException;
import org.apache.helix.HelixManager;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.task.JobDag;
import org.apache.helix.task.TaskConstants;
import org.apache.helix.task.TaskDriver;
import org.apache.helix.task.TaskUtil;
import org.apache.helix.task.WorkflowConfig;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes jobs out of a Helix queue that is running. Helix's own deletion either needs a stopped
 * queue, or leaves the job's name in the queue's config and context, which then grow without end.
 */
record JobRemover(HelixManager helix, String queue) {
  private static final Logger LOG = LoggerFactory.getLogger(JobRemover.class);
  private static final int DELETE_ATTEMPTS = 3;

  /** A job's config goes last, since Helix starts no job that comes after one with no config. */
  void remove(Set<String> jobs) {
    HelixDataAccessor data = helix.getHelixDataAccessor();
    ZkHelixPropertyStore<ZNRecord> store = helix.getHelixPropertyStore();
    jobs.forEach(job -> PropertyStoreNodes.remove(store, contextFolder(job)));
    boolean dequeued =
        data.getBaseDataAccessor()
            .update(
                data.keyBuilder().resourceConfig(queue).getPath(),
                config -> withoutInDag(config, jobs),
                AccessOption.PERSISTENT);
    if (!dequeued) {
      throw new IllegalStateException("ZooKeeper did not take a write to the queue " + queue);
    }
    store.update(
        contextFolder(queue) + "/" + TaskUtil.CONTEXT_NODE,
        context -> withoutStates(context, jobs),
        AccessOption.PERSISTENT);
    TaskDriver driver = new TaskDriver(helix);
    jobs.forEach(job -> delete(driver, job));
  }

  /**
   * Helix may write a running job's context again in the middle of its deletion. A failure is only
   * logged, since the queue no longer lists the other jobs either and this is their only chance.
   */
  private void delete(TaskDriver driver, String job) {
    for (int attempt = 1; attempt <= DELETE_ATTEMPTS; attempt++) {
      try {
        driver.deleteNamespacedJob(queue, job, /* forceDelete= */ true);
        return;
      } catch (HelixException e) {
        LOG.warn("Attempt {} to delete the job {} failed", attempt, job, e);
      }
    }
  }

  private static String contextFolder(String resource) {
    return TaskConstants.REBALANCER_CONTEXT_ROOT + "/" + resource;
  }

  /** Null, for a node that is gone, makes Helix write nothing. */
  private static @Nullable ZNRecord withoutInDag(@Nullable ZNRecord config, Set<String> jobs) {
    if (config != null) {
      String field = WorkflowConfig.WorkflowConfigProperty.Dag.name();
      JobDag dag = JobDag.fromJson(config.getSimpleField(field));
      jobs.forEach(job -> dag.removeNode(job, /* maintainDependency= */ true));
      try {
        config.setSimpleField(field, dag.toJson());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return config;
  }

  /** A queue's context has its jobs' states and start times in maps, by the jobs' names. */
  private static @Nullable ZNRecord withoutStates(@Nullable ZNRecord context, Set<String> jobs) {
    if (context != null) {
      context.getMapFields().values().forEach(byJob -> byJob.keySet().removeAll(jobs));
    }
    return context;
  }
}
