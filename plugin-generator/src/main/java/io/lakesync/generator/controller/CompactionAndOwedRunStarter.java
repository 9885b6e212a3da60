package io.lakesync.generator.controller;

import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.run.BackgroundRunScheduler;
import io.lakesync.core.swap.run.RestRequestRunWaiter;
import io.lakesync.generator.status.MaskErasureDeadlines;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.generator.table.TableWithTaskEntry;
import io.lakesync.pinot.state.OwedRunNodes;
import org.apache.pinot.controller.helix.core.minion.ClusterInfoAccessor;
import org.apache.pinot.core.minion.PinotTaskConfig;

/**
 * Starts the runs that one mirror needs though nobody triggers them: a compaction that is due, and
 * a run that an earlier trigger is still owed. So erasure does not depend on the schedule.
 */
final class CompactionAndOwedRunStarter {
  /** Not the generators' own, where a compaction's run would make a trigger do nothing. */
  private static final BackgroundRunScheduler<PinotTaskConfig> SCHEDULER =
      new BackgroundRunScheduler<>(RestRequestRunWaiter.CONTROLLER, MirrorTaskGenerator.RUN_LIMIT);

  private final ClusterInfoAccessor cluster;
  private final ControllerTableHandle table;
  private final CompactionStartDecider compactions = new CompactionStartDecider();

  CompactionAndOwedRunStarter(ClusterInfoAccessor cluster, String table) {
    this.cluster = cluster;
    this.table = new ControllerTableHandle(cluster.getPinotHelixResourceManager(), table);
  }

  synchronized void startIfNeeded() {
    boolean owed = new OwedRunNodes(table.zkState()).isRunRequested();
    boolean mayCompact = mayCompact();
    if (owed || mayCompact) {
      TableWithTaskEntry.read(table)
          .ifPresent(
              mirror -> {
                if (mayCompact && isTimeToCompact(mirror, owed)) {
                  start(mirror, ControllerRun.Purpose.COMPACTION);
                } else if (owed) {
                  start(mirror, ControllerRun.Purpose.SYNC);
                }
              });
    }
  }

  /**
   * Spares most mirrors the reading of their placement. A retired entry hides each base for as long
   * as a masked segment needs it.
   */
  private boolean mayCompact() {
    return table
            .store()
            .existingLineage()
            .filter(lineage -> !lineage.swaps(Lineage.Phase.RETIRED).isEmpty())
            .filter(lineage -> !lineage.hasUnconfirmedCommit())
            .isPresent()
        && table.store().recordedSegments().stream().anyMatch(SegmentNames::isMasked);
  }

  private boolean isTimeToCompact(TableWithTaskEntry mirror, boolean runOwed) {
    LineageAndPlacement view = table.store().readOnlyView();
    long now = System.currentTimeMillis();
    return compactions.startsNow(
        MaskErasureDeadlines.read(mirror, view, now),
        view.visible(),
        view.lineage().open().isPresent(),
        runOwed,
        now);
  }

  private void start(TableWithTaskEntry mirror, ControllerRun.Purpose purpose) {
    SCHEDULER.startInBackground(
        new ControllerRun(cluster, mirror.type(), mirror.config(), purpose));
  }
}
