package io.lakesync.generator.controller;

import io.lakesync.core.ControllerThreadsAndTimeouts;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.generator.pinot.ClusterSettings;
import io.lakesync.generator.pinot.FailedReplicaRetrier;
import io.lakesync.generator.pinot.HelixSwapStore;
import io.lakesync.generator.pinot.MinionJobQueueMonitorAndPruner;
import io.lakesync.generator.pinot.VerificationQueue;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.generator.table.SchemaNullHandlingEnabler;
import io.lakesync.generator.verify.VerificationAndRepairCoordinator;
import io.lakesync.pinot.state.MirrorZkState;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.controller.helix.core.minion.ClusterInfoAccessor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Every few seconds, starts the clean-up of each mirror that this controller leads, and of the job
 * queues. That way swaps finish, and old segments and masked rows go, even if no run comes.
 */
final class MirrorMaintenanceScheduler {
  private static final Logger LOG = LoggerFactory.getLogger(MirrorMaintenanceScheduler.class);
  private static final long PERIOD_SECONDS = 5;
  private static final Set<ClusterInfoAccessor> STARTED =
      Collections.newSetFromMap(new WeakHashMap<>());

  private final ClusterInfoAccessor cluster;
  private final PinotHelixResourceManager pinot;
  private final Set<String> inProgress = ConcurrentHashMap.newKeySet();
  private final Map<String, FailedReplicaRetrier> failedReplicas = new ConcurrentHashMap<>();
  private final Map<String, CompactionAndOwedRunStarter> followUps = new ConcurrentHashMap<>();
  private volatile long sweptAt;

  private MirrorMaintenanceScheduler(ClusterInfoAccessor cluster) {
    this.cluster = cluster;
    this.pinot = cluster.getPinotHelixResourceManager();
  }

  /** Starts one scheduler for the controller, however many generators call this. */
  @SuppressWarnings("FutureReturnValueIgnored") // A round logs its own failures.
  static synchronized void start(ClusterInfoAccessor cluster) {
    if (STARTED.add(cluster)) {
      ControllerThreadsAndTimeouts.TIMER.scheduleWithFixedDelay(
          new MirrorMaintenanceScheduler(cluster)::round,
          PERIOD_SECONDS,
          PERIOD_SECONDS,
          TimeUnit.SECONDS);
    }
  }

  private void round() {
    if (pinot.getHelixZkManager().isConnected()) {
      inBackground("the list of mirrors", this::cleanUpAll);
    }
  }

  private void cleanUpAll() {
    long now = System.currentTimeMillis();
    boolean sweeping =
        now - sweptAt >= ClusterSettings.read(pinot).timing(null).tombstone().toMillis();
    sweptAt = sweeping ? now : sweptAt;
    Set<String> tables = Set.copyOf(MirrorZkState.tables(pinot.getPropertyStore()));
    failedReplicas.keySet().retainAll(tables);
    followUps.keySet().retainAll(tables);
    HelixSwapStore.forgetTablesExcept(tables);
    for (String table : tables) {
      if (cluster.getLeaderControllerManager().isLeaderForTable(table)) {
        inBackground(
            "the replicas of " + table,
            failedReplicas.computeIfAbsent(
                    table, name -> new FailedReplicaRetrier(pinot.getHelixZkManager(), name))
                ::retry);
        SwapFinishingAndFileCleanup cleanup =
            new SwapFinishingAndFileCleanup(new ControllerTableHandle(pinot, table));
        inBackground(table, cleanup::run);
        inBackground(
            "the masks of " + table,
            followUps.computeIfAbsent(table, name -> new CompactionAndOwedRunStarter(cluster, name))
                ::startIfNeeded);
        inBackground(
            "the schema of " + table, new SchemaNullHandlingEnabler(cleanup.table())::ensure);
        inBackground(
            "the verifications of " + table,
            new VerificationAndRepairCoordinator(cleanup.table())::cleanUp);
        if (sweeping) {
          inBackground("the deep store of " + table, cleanup::sweepDeepStore);
        }
      }
    }
    for (TaskType type : TaskType.values()) {
      cleanUpQueue(
          type.pinotName(), new MinionJobQueueMonitorAndPruner(pinot.getHelixZkManager(), type));
    }
    cleanUpQueue(VerificationQueue.NAME, new VerificationQueue(pinot.getHelixZkManager()).jobs());
  }

  private void cleanUpQueue(String queue, MinionJobQueueMonitorAndPruner jobs) {
    inBackground("the queue of " + queue, jobs::unblock);
    inBackground(
        queue, () -> jobs.prune(cluster.getPinotHelixTaskResourceManager(), pinot::hasTable));
  }

  /**
   * Runs the work on a thread of its own, unless the last for this subject is still running. One
   * that hangs thus holds up no other.
   */
  private void inBackground(String subject, Runnable work) {
    if (inProgress.add(subject)) {
      ControllerThreadsAndTimeouts.WORKERS.execute(
          () -> {
            try {
              work.run();
            } catch (RuntimeException e) {
              LOG.warn("Could not clean up {}; will try again", subject, e);
            } finally {
              inProgress.remove(subject);
            }
          });
    }
  }
}
