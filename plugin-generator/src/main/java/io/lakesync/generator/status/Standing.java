package io.lakesync.generator.status;

import io.lakesync.common.provenance.Goal;
import io.lakesync.common.provenance.Provenance;
import io.lakesync.common.status.MirrorStatus;
import io.lakesync.common.swap.View;
import io.lakesync.common.task.Ledger;
import io.lakesync.common.verify.Repairs;
import io.lakesync.generator.pinot.Crew;
import io.lakesync.generator.table.ConfiguredMirror;
import io.lakesync.generator.table.MirroredTable;
import java.util.Collections;
import java.util.Optional;

/**
 * Where a mirror stands, by what Pinot holds. Reading it writes nothing, and opens no source.
 *
 * @param lastCurrent when its snapshot was last seen to be the one to mirror; 0 if it has none
 */
public record Standing(
    View view, Optional<Provenance.Head> head, long lastCurrent, MirrorStatus status) {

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
            ledger.failure().filter(failure -> failure.asOf() > lastCurrent).orElse(null),
            crew.minions(mirror.minionTag()).size()));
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
