package io.lakesync.generator.status;

import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.TableView;
import io.lakesync.core.wire.status.MirrorHealth;
import io.lakesync.core.wire.status.MirrorStatus;
import io.lakesync.generator.pinot.LiveInstances;
import io.lakesync.generator.table.ConfiguredMirror;
import io.lakesync.generator.table.MirroredTable;
import io.lakesync.pinot.state.MirrorZkState;
import io.lakesync.pinot.state.PendingRepairs;
import java.util.Collections;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a mirror stands, by what Pinot holds. Reading it writes nothing, and opens no source.
 *
 * @param lastCurrent when its snapshot was last seen to be the one to mirror; 0 if it has none
 * @param lastFailure the status has it too, unless it is superseded
 */
public record MirrorState(
    TableView view,
    Optional<Provenance.Head> head,
    long lastCurrent,
    Optional<LastFailure> lastFailure,
    MirrorStatus status) {
  /** The one failure that ends with its swap, and needs no further run. */
  public static final String HELD_UP =
      "The new segments are uploaded, but servers are still loading segments, a rebalance is moving"
          + " some, or a broker does not answer. Check the table's servers, brokers and rebalance"
          + " jobs; the swap ends by itself once they are done.";

  public static MirrorState read(ConfiguredMirror mirror, LiveInstances crew) {
    long now = System.currentTimeMillis();
    MirroredTable table = mirror.table();
    MirrorZkState ledger = table.ledger();
    TableView view = table.store().peek();
    Optional<Provenance.Head> head = view.head(table.store());
    Optional<SnapshotStamp> mirrored = head.map(Provenance.Head::goal);
    long lastCurrent = mirrored.map(goal -> lastCurrent(goal, ledger)).orElse(0L);
    Optional<LastFailure> lastFailure =
        ledger
            .failure()
            .filter(failure -> lasts(failure, lastCurrent, view.lineage()))
            .map(failure -> LastFailure.read(table, failure));
    Optional<MirrorHealth.Finding> outage = OutageDetector.of(table, view);
    return new MirrorState(
        view,
        head,
        lastCurrent,
        lastFailure,
        new MirrorStatus(
            table.name(),
            mirror.type().pinotName(),
            now,
            mirrored.map(SnapshotStamp::snapshotId).orElse(null),
            view.lineage().switching() || outage.isPresent() ? 0 : lastCurrent,
            progress(view, ledger).orElse(null),
            lastFailure
                .filter(last -> !last.isSuperseded(view))
                .map(LastFailure::failure)
                .orElse(null),
            crew.minions(mirror.minionTag()).size(),
            HealthNotices.pin(mirror).orElse(null),
            outage.orElse(null)));
  }

  static boolean lasts(MirrorStatus.Failure failure, long lastCurrent, Lineage lineage) {
    return failure.asOf() > lastCurrent
        && (!failure.message().endsWith(HELD_UP)
            || Stream.of(Lineage.Phase.OPEN, Lineage.Phase.COMMITTED)
                .flatMap(phase -> lineage.swaps(phase).stream())
                .anyMatch(swap -> swap.since() <= failure.asOf()));
  }

  /** When a swap last opened or ended, or a segment came or went. */
  long movedAt() {
    return Stream.of(Lineage.Phase.values())
        .flatMap(phase -> view.lineage().swaps(phase).stream())
        .mapToLong(Lineage.Swap::since)
        .reduce(view.placement().assignedAt(), Math::max);
  }

  boolean awaitsRepair(ConfiguredMirror mirror) {
    return !Collections.disjoint(
        view.visible(), new PendingRepairs(mirror.table().ledger()).condemned());
  }

  private static long lastCurrent(SnapshotStamp mirrored, MirrorZkState ledger) {
    return ledger
        .check()
        .filter(check -> check.snapshotHash().equals(mirrored.snapshotHash()))
        .map(check -> Math.max(check.asOf(), mirrored.asOf()))
        .orElse(mirrored.asOf());
  }

  static Optional<MirrorStatus.Swap> progress(TableView view, MirrorZkState ledger) {
    return view.lineage()
        .open()
        .map(
            swap ->
                new MirrorStatus.Swap(
                    swap.id(),
                    ledger.goal(swap.id()).map(SnapshotStamp::snapshotId).orElse(""),
                    swap.hides().size(),
                    view.uploaded().size()));
  }
}
