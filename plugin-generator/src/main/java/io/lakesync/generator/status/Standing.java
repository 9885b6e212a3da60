package io.lakesync.generator.status;

import io.lakesync.common.provenance.Goal;
import io.lakesync.common.provenance.Provenance;
import io.lakesync.common.settings.TaskType;
import io.lakesync.common.status.MirrorStatus;
import io.lakesync.common.swap.View;
import io.lakesync.common.task.Ledger;
import io.lakesync.common.task.TaskEntries;
import io.lakesync.generator.table.MirroredTable;
import java.util.List;
import java.util.Optional;
import org.apache.pinot.spi.config.table.TableConfig;

/** Where a mirror stands, by what Pinot holds. Reading it writes nothing, and opens no source. */
public record Standing(View view, Optional<Provenance.Head> head, MirrorStatus status) {
  public static Standing read(MirroredTable table, TaskType type, TableConfig config) {
    long now = System.currentTimeMillis();
    Ledger ledger = table.ledger();
    View view = table.store().peek();
    Optional<Provenance.Head> head = view.head(table.store());
    Optional<Goal> mirrored = head.map(Provenance.Head::goal);
    long currentAsOf =
        mirrored
            .filter(goal -> !view.lineage().switching())
            .map(goal -> lastKnownCurrent(goal, ledger))
            .orElse(0L);
    return new Standing(
        view,
        head,
        new MirrorStatus(
            table.name(),
            type.pinotName(),
            now,
            mirrored.map(Goal::snapshotId).orElse(null),
            currentAsOf,
            progress(view, ledger).orElse(null),
            ledger.failure().filter(failure -> failure.asOf() > currentAsOf).orElse(null),
            liveMinions(table, TaskEntries.minionTag(type, config))));
  }

  private static long lastKnownCurrent(Goal mirrored, Ledger ledger) {
    return ledger
        .check()
        .filter(check -> check.snapshotHash().equals(mirrored.snapshotHash()))
        .map(check -> Math.max(check.asOf(), mirrored.asOf()))
        .orElse(mirrored.asOf());
  }

  private static Optional<MirrorStatus.Swap> progress(View view, Ledger ledger) {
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

  private static int liveMinions(MirroredTable table, String tag) {
    List<String> online = table.pinot().getOnlineInstanceList();
    return (int) table.pinot().getInstancesWithTag(tag).stream().filter(online::contains).count();
  }
}
