package io.lakesync.generator.controller;

import io.lakesync.core.Hashes;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.plan.CompactionRule;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.run.RunRequestWaiter;
import io.lakesync.core.swap.run.RunScheduler;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.generator.table.TableWithTaskEntry;
import io.lakesync.pinot.state.OwedRunNodes;
import io.lakesync.pinot.table.TaskEntries;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.apache.pinot.controller.helix.core.minion.ClusterInfoAccessor;
import org.apache.pinot.core.minion.PinotTaskConfig;

/**
 * Starts the runs that one mirror needs though nobody triggers them: a compaction that is due, and
 * a run that an earlier trigger is still owed. So erasure does not depend on the schedule.
 */
final class CompactionAndOwedRunStarter {
  /** Not the generators' own, where a compaction's run would make a trigger do nothing. */
  private static final RunScheduler<PinotTaskConfig> SCHEDULER =
      new RunScheduler<>(RunRequestWaiter.CONTROLLER, MirrorGenerator.RUN_LIMIT);

  /** How long after a compaction that has changed nothing the next is tried. */
  private static final Duration RETRY_AFTER = Duration.ofMinutes(1);

  private final ClusterInfoAccessor cluster;
  private final ControllerTableHandle table;
  private String triedShape = "";
  private long triedAt;

  CompactionAndOwedRunStarter(ClusterInfoAccessor cluster, String table) {
    this.cluster = cluster;
    this.table = new ControllerTableHandle(cluster.getPinotHelixResourceManager(), table);
  }

  synchronized void startIfNeeded() {
    if (new OwedRunNodes(table.zkState()).isRunRequested()) {
      TableWithTaskEntry.read(table).ifPresent(mirror -> start(mirror, ControllerRun.Purpose.SYNC));
    } else if (table
        .store()
        .existingLineage()
        .filter(CompactionAndOwedRunStarter::mayHaveMasks)
        .isPresent()) {
      TableWithTaskEntry.read(table).ifPresent(this::compactIfDue);
    }
  }

  /** A retired entry hides each base for as long as a masked segment needs it. */
  private static boolean mayHaveMasks(Lineage lineage) {
    return !lineage.swaps(Lineage.Phase.RETIRED).isEmpty() && !lineage.hasUnconfirmedCommit();
  }

  private void compactIfDue(TableWithTaskEntry mirror) {
    Set<String> visible = table.store().readOnlyView().visible();
    List<Provenance.Mask> masks = table.store().masks(visible);
    long now = System.currentTimeMillis();
    if (masks.isEmpty() || !isDue(mirror, masks, now)) {
      return;
    }
    String shape = Hashes.ofSegmentNames(visible);
    if (!shape.equals(triedShape) || now - triedAt >= RETRY_AFTER.toMillis()) {
      triedShape = shape;
      triedAt = now;
      start(mirror, ControllerRun.Purpose.COMPACTION);
    }
  }

  private static boolean isDue(TableWithTaskEntry mirror, List<Provenance.Mask> masks, long now) {
    try {
      MirrorSettings settings =
          MirrorSettings.withoutKeyFiles(
              mirror.type(), TaskEntries.entry(mirror.type(), mirror.config()));
      return masks.stream().anyMatch(new CompactionRule(settings.eraseWithin(), now)::isDue);
    } catch (Refusal shownInTheStatus) {
      return false;
    }
  }

  private void start(TableWithTaskEntry mirror, ControllerRun.Purpose purpose) {
    SCHEDULER.startInBackground(
        new ControllerRun(cluster, mirror.type(), mirror.config(), purpose));
  }
}
