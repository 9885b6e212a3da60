package io.lakesync.generator.controller;

import io.lakesync.core.BackgroundThreads;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.generator.pinot.ClusterSettings;
import io.lakesync.generator.pinot.FailedReplicaRetrier;
import io.lakesync.generator.pinot.JobQueue;
import io.lakesync.generator.pinot.VerificationQueue;
import io.lakesync.generator.table.MirroredTable;
import io.lakesync.generator.table.NullableSchema;
import io.lakesync.generator.verify.TableVerifications;
import io.lakesync.pinot.state.MirrorZkState;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.controller.helix.core.minion.ClusterInfoAccessor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tidies the mirrors that this controller leads, whether or not any run comes. */
final class CleanupScheduler {
  private static final Logger LOG = LoggerFactory.getLogger(CleanupScheduler.class);
  private static final long PERIOD_SECONDS = 5;
  private static final Set<ClusterInfoAccessor> STARTED =
      Collections.newSetFromMap(new WeakHashMap<>());

  private final ClusterInfoAccessor cluster;
  private final PinotHelixResourceManager pinot;
  private final Set<String> atWork = ConcurrentHashMap.newKeySet();
  private final Map<String, FailedReplicaRetrier> failedReplicas = new ConcurrentHashMap<>();
  private volatile long sweptAt;

  private CleanupScheduler(ClusterInfoAccessor cluster) {
    this.cluster = cluster;
    this.pinot = cluster.getPinotHelixResourceManager();
  }

  /** Starts the controller's one janitor, unless the generator of another format has. */
  @SuppressWarnings("FutureReturnValueIgnored") // A round logs its own failures.
  static synchronized void start(ClusterInfoAccessor cluster) {
    if (STARTED.add(cluster)) {
      BackgroundThreads.TIMER.scheduleWithFixedDelay(
          new CleanupScheduler(cluster)::round, PERIOD_SECONDS, PERIOD_SECONDS, TimeUnit.SECONDS);
    }
  }

  private void round() {
    if (pinot.getHelixZkManager().isConnected()) {
      chore("the list of mirrors", this::tidyAll);
    }
  }

  private void tidyAll() {
    long now = System.currentTimeMillis();
    boolean sweeping =
        now - sweptAt >= ClusterSettings.read(pinot).timing(null).tombstone().toMillis();
    sweptAt = sweeping ? now : sweptAt;
    List<String> tables = MirrorZkState.tables(pinot.getPropertyStore());
    failedReplicas.keySet().retainAll(Set.copyOf(tables));
    for (String table : tables) {
      if (cluster.getLeaderControllerManager().isLeaderForTable(table)) {
        chore(
            "the replicas of " + table,
            failedReplicas.computeIfAbsent(
                    table, name -> new FailedReplicaRetrier(pinot.getHelixZkManager(), name))
                ::retry);
        TableCleanup tidying = new TableCleanup(new MirroredTable(pinot, table));
        chore(table, tidying::tidy);
        chore("the schema of " + table, new NullableSchema(tidying.table())::ensure);
        chore("the verifications of " + table, new TableVerifications(tidying.table())::tidy);
        if (sweeping) {
          chore("the deep store of " + table, tidying::sweep);
        }
      }
    }
    for (TaskType type : TaskType.values()) {
      tidy(type.pinotName(), new JobQueue(pinot.getHelixZkManager(), type));
    }
    tidy(VerificationQueue.NAME, new VerificationQueue(pinot.getHelixZkManager()).jobs());
  }

  private void tidy(String queue, JobQueue jobs) {
    chore("the queue of " + queue, jobs::unblock);
    chore(queue, () -> jobs.prune(cluster.getPinotHelixTaskResourceManager(), pinot::hasTable));
  }

  /** Each has its own thread, so that one that hangs holds up no other. */
  private void chore(String subject, Runnable work) {
    if (atWork.add(subject)) {
      BackgroundThreads.WORKERS.execute(
          () -> {
            try {
              work.run();
            } catch (RuntimeException e) {
              LOG.warn("Could not tidy {}; will try again", subject, e);
            } finally {
              atWork.remove(subject);
            }
          });
    }
  }
}
