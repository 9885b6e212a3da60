package io.lakesync.generator.status;

import io.lakesync.common.provenance.Goal;
import io.lakesync.common.provenance.Provenance;
import io.lakesync.common.status.MirrorStatus;
import io.lakesync.common.swap.Lineage;
import io.lakesync.common.swap.View;
import io.lakesync.common.task.Ledger;
import io.lakesync.common.verify.Repairs;
import io.lakesync.generator.pinot.Crew;
import io.lakesync.generator.table.ConfiguredMirror;
import io.lakesync.generator.table.MirroredTable;
import java.util.Collections;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a mirror stands, by what Pinot holds. Reading it writes nothing, and opens no source.
 *
 * @param lastCurrent when its snapshot was last seen to be the one to mirror; 0 if it has none
 */
public record Standing(
    View view, Optional<Provenance.Head> head, long lastCurrent, MirrorStatus status) {
  /** The one failure that ends with its swap, and needs no further run. */
  public static final String HELD_UP =
      "The new segments are uploaded, but a server has not loaded them or a broker does not answer."
          + " Check the table's servers and brokers; the swap ends by itself once they are well.";

  public static Standing read(ConfiguredMirror mirror, Crew crew) {
    long now = System.currentTimeMillis();
    MirroredTable table = mirror.table();
    Ledger ledger = table.ledger();
    View view = table.store().peek();
    Optional<Provenance.Head> head = view.head(table.store());
    Optional<Goal> mirrored = head.map(Provenance.Head::goal);
    long lastCurrent = mirrored.map(goal -> lastCurrent(goal, ledger)).orElse(0L);
    return new Standing(
        view,
        head,
        lastCurrent,
        new MirrorStatus(
            table.name(),
            mirror.type().pinotName(),
            now,
            mirrored.map(Goal::snapshotId).orElse(null),
            view.lineage().switching() ? 0 : lastCurrent,
            progress(view, ledger).orElse(null),
            ledger.failure().filter(f -> lasts(f, lastCurrent, view.lineage())).orElse(null),
            crew.minions(mirror.minionTag()).size()));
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
    return !Collections.disjoint(view.visible(), new Repairs(mirror.table().ledger()).condemned());
  }

  private static long lastCurrent(Goal mirrored, Ledger ledger) {
    return ledger
        .check()
        .filter(check -> check.snapshotHash().equals(mirrored.snapshotHash()))
        .map(check -> Math.max(check.asOf(), mirrored.asOf()))
        .orElse(mirrored.asOf());
  }

  static Optional<MirrorStatus.Swap> progress(View view, Ledger ledger) {
    return view.lineage()
        .open()
        .map(
            swap ->
                new MirrorStatus.Swap(
                    swap.id(),
                    ledger.goal(swap.id()).map(Goal::snapshotId).orElse(""),
                    swap.hides().size(),
                    view.uploaded().size()));
  }
}
