package io.lakesync.generator.status;

import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.wire.status.MirrorHealth;
import io.lakesync.core.wire.status.MirrorStatus;
import io.lakesync.core.wire.status.SwapHistory;
import io.lakesync.generator.pinot.LiveInstancesWithJarStatus;
import io.lakesync.generator.pinot.MinionJobQueueMonitorAndPruner;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.generator.table.TableWithTaskEntry;
import io.lakesync.pinot.state.LoadProgressNodes;
import io.lakesync.pinot.state.MirrorPauseNode;
import io.lakesync.pinot.state.MirrorZkState;
import io.lakesync.pinot.state.PendingRepairs;
import io.lakesync.pinot.state.StoredFailure;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A mirror's state as Pinot holds it: its snapshot, its open swap and its last failure. Reading it
 * writes nothing, and opens no source.
 *
 * @param lastCurrent when a run last found that its snapshot was the right one; 0 if it has none
 * @param lastFailure the last failure, even if the status leaves it out as superseded
 * @param queueStopped whether an operator has stopped the task queue of the mirror's task type
 */
public record StoredMirrorState(
    LineageAndPlacement view,
    Optional<Provenance.Head> head,
    long lastCurrent,
    Optional<LastFailure> lastFailure,
    MaskErasureDeadlines masks,
    MirrorPauseNode.PauseState pause,
    boolean queueStopped,
    MirrorStatus status) {

  public static StoredMirrorState read(
      TableWithTaskEntry mirror, LiveInstancesWithJarStatus instances) {
    long now = System.currentTimeMillis();
    ControllerTableHandle table = mirror.table();
    MirrorZkState zkState = table.zkState();
    LineageAndPlacement view = table.store().readOnlyView();
    Optional<Provenance.Head> head = view.head(table.store());
    Optional<SnapshotStamp> mirrored = head.map(Provenance.Head::stamp);
    long lastCurrent = mirrored.map(stamp -> lastCurrent(stamp, zkState)).orElse(0L);
    MaskErasureDeadlines masks = MaskErasureDeadlines.read(mirror, view, now);
    Optional<LastFailure> lastFailure =
        zkState
            .failure()
            .filter(
                stored ->
                    lasts(stored, lastCurrent, view.lineage())
                        || (masks.isCompactionDue()
                            && holdsUpCompaction(stored, lastCurrent, zkState.swapHistory())))
            .map(stored -> LastFailure.read(table, stored));
    Optional<MirrorHealth.Finding> outage = UnavailableRowsDetector.of(table, view);
    MirrorPauseNode.PauseState pause = new MirrorPauseNode(zkState).get();
    boolean queueStopped =
        new MinionJobQueueMonitorAndPruner(table.pinot().getHelixZkManager(), mirror.type())
            .stopped();
    return new StoredMirrorState(
        view,
        head,
        lastCurrent,
        lastFailure,
        masks,
        pause,
        queueStopped,
        new MirrorStatus(
            table.name(),
            mirror.type().pinotName(),
            now,
            mirrored.map(SnapshotStamp::snapshotId).orElse(null),
            view.lineage().hasUnconfirmedCommit() || outage.isPresent() ? 0 : lastCurrent,
            progress(view, zkState).orElse(null),
            lastFailure
                .filter(last -> !last.isSuperseded(view))
                .map(LastFailure::failure)
                .orElse(null),
            instances.minions(mirror.minionTag()).size(),
            HealthNoticeFinder.pin(mirror).orElse(null),
            outage.orElse(null),
            MirrorOrTaskQueuePauseDetector.of(pause, queueStopped, mirror.type().pinotName(), view)
                .orElse(null)));
  }

  /** Whether the mirror has yet to get past the failure. */
  static boolean lasts(StoredFailure stored, long lastCurrent, Lineage lineage) {
    MirrorStatus.Failure failure = stored.failure();
    return failure.asOf() > lastCurrent
        && (!stored.endsWithSwap()
            || Stream.of(Lineage.Phase.OPEN, Lineage.Phase.COMMITTED)
                .flatMap(phase -> lineage.swaps(phase).stream())
                .anyMatch(swap -> swap.since() <= failure.asOf()));
  }

  /**
   * Whether the failure came after the last success, asked while a compaction is due. A compaction
   * takes no newer snapshot, so by {@link #lasts} the mirror has always got past its failure.
   */
  static boolean holdsUpCompaction(StoredFailure stored, long lastCurrent, SwapHistory swaps) {
    return !stored.endsWithSwap()
        && stored.recordedAt() > lastCurrent
        && swaps.recent().stream().allMatch(swap -> swap.committed() < stored.recordedAt());
  }

  boolean isPaused() {
    return pause.paused();
  }

  /** When a swap last opened or ended, or a segment came or went. */
  long lastActivityAt() {
    return Stream.of(Lineage.Phase.values())
        .flatMap(phase -> view.lineage().swaps(phase).stream())
        .mapToLong(Lineage.Swap::since)
        .reduce(view.placement().assignedAt(), Math::max);
  }

  boolean awaitsRepair(TableWithTaskEntry mirror) {
    return !SegmentNames.sharingFiles(
            view.visible(), new PendingRepairs(mirror.table().zkState()).segmentsToRepair())
        .isEmpty();
  }

  private static long lastCurrent(SnapshotStamp mirrored, MirrorZkState zkState) {
    return zkState
        .upToDate()
        .filter(seen -> seen.snapshotHash().equals(mirrored.snapshotHash()))
        .map(seen -> Math.max(seen.asOf(), mirrored.asOf()))
        .orElse(mirrored.asOf());
  }

  static Optional<MirrorStatus.Swap> progress(LineageAndPlacement view, MirrorZkState zkState) {
    return view.lineage().open().map(swap -> progress(swap, view.uploaded().size(), zkState));
  }

  private static MirrorStatus.Swap progress(
      Lineage.Swap swap, int uploaded, MirrorZkState zkState) {
    LoadProgressNodes.Counts built = zkState.loadProgress(swap.id()).total();
    int segments = swap.hidden().size();
    long millisOpen = System.currentTimeMillis() - swap.since();
    return new MirrorStatus.Swap(
        swap.id(),
        zkState.snapshotOf(swap.id()).map(SnapshotStamp::snapshotId).orElse(""),
        segments,
        uploaded,
        built.rows() == 0
            ? null
            : MirrorStatus.Load.estimate(
                millisOpen, built.rows(), built.segments(), segments - uploaded));
  }
}
