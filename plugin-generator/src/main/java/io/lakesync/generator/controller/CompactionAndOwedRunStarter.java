package io.lakesync.generator.controller;

import io.lakesync.core.Hashes;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.plan.CompactionRule;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.run.RunRequestWaiter;
import io.lakesync.core.swap.run.RunScheduler;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.generator.table.TableWithTaskEntry;
import io.lakesync.pinot.state.OwedRunNodes;
import io.lakesync.pinot.table.TaskEntries;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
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

  /** An owed run goes first, unless erasure cannot wait: its snapshot may never load. */
  synchronized void startIfNeeded() {
    boolean owed = new OwedRunNodes(table.zkState()).isRunRequested();
    Optional<Lineage> lineage =
        table.store().existingLineage().filter(CompactionAndOwedRunStarter::mayHaveMasks);
    if (owed || lineage.isPresent()) {
      TableWithTaskEntry.read(table)
          .ifPresent(
              mirror -> {
                if (lineage.isPresent() && isTimeToCompact(mirror, owed)) {
                  start(mirror, ControllerRun.Purpose.COMPACTION);
                } else if (owed) {
                  start(mirror, ControllerRun.Purpose.SYNC);
                }
              });
    }
  }

  /** A retired entry hides each base for as long as a masked segment needs it. */
  private static boolean mayHaveMasks(Lineage lineage) {
    return !lineage.swaps(Lineage.Phase.RETIRED).isEmpty() && !lineage.hasUnconfirmedCommit();
  }

  private boolean isTimeToCompact(TableWithTaskEntry mirror, boolean runOwed) {
    LineageAndPlacement view = table.store().readOnlyView();
    List<Provenance.Mask> masks = table.store().masks(view.visible());
    long now = System.currentTimeMillis();
    CompactionRule rule = masks.isEmpty() ? null : rule(mirror, now).orElse(null);
    if (rule == null || masks.stream().noneMatch(runOwed ? rule::isUrgent : rule::isDue)) {
      return false;
    }
    String shape = Hashes.ofSegmentNames(view.visible());
    // An open swap may fail at any moment, and the next trigger would then take the slot again.
    boolean mustNotPause =
        view.lineage().open().isPresent() && masks.stream().anyMatch(rule::isUrgent);
    if (!mustNotPause && shape.equals(triedShape) && now - triedAt < RETRY_AFTER.toMillis()) {
      return false;
    }
    triedShape = shape;
    triedAt = now;
    return true;
  }

  private static Optional<CompactionRule> rule(TableWithTaskEntry mirror, long now) {
    try {
      MirrorSettings settings =
          MirrorSettings.withoutKeyFiles(
              mirror.type(), TaskEntries.entry(mirror.type(), mirror.config()));
      return Optional.of(new CompactionRule(settings.eraseWithin(), now));
    } catch (Refusal shownInTheStatus) {
      return Optional.empty();
    }
  }

  private void start(TableWithTaskEntry mirror, ControllerRun.Purpose purpose) {
    SCHEDULER.startInBackground(
        new ControllerRun(cluster, mirror.type(), mirror.config(), purpose));
  }
}
