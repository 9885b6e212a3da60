package io.lakesync.core.swap.run;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.plan.MirrorVersion;
import io.lakesync.core.plan.Plan;
import io.lakesync.core.plan.Planner;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.swap.Lineage.Swap;
import io.lakesync.core.swap.SegmentStore;
import io.lakesync.core.swap.TableView;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The part of a run that only reads, and so is also the whole of a dry run. */
public final class SwapPlanner {
  public static final int MAX_SLICES = 1_000_000;

  private final SegmentStore store;
  private final PendingWork dispatch;
  private final InstantSource clock;

  public SwapPlanner(SegmentStore store, PendingWork dispatch, InstantSource clock) {
    this.store = store;
    this.dispatch = dispatch;
    this.clock = clock;
  }

  /** Compares the source with the view. A swap that is open in it counts as interrupted. */
  public Draft draft(TableView view, LakeTable table, MirrorDefinition mirror) {
    MirrorVersion target = resumed(view, table, mirror).orElseGet(() -> wanted(table, mirror));
    // Read after the target's time, so that catching up to a time carries out all earlier repairs.
    Set<String> condemned = dispatch.condemned();
    if (Collections.disjoint(view.visible(), condemned) && target.isShownWhole(view, store)) {
      return new Draft.Unchanged(target);
    }
    ExistingSegments usable =
        ExistingSegments.take(store, view, mirror.settings().replaceForeignSegments())
            .without(condemned)
            .madeBy(target.recipe().hash());
    ExistingSegments stock = mirror.partitioning().map(usable::suitedTo).orElse(usable);
    List<Slice> slices = slices(table, target);
    Plan plan =
        Planner.plan(
            slices,
            stock.segments(),
            mirror.partitioning().map(stock::slicePartitions),
            mirror.settings().targetSize(),
            table::rowGroups);
    return new Draft.Change(target, slices, plan);
  }

  /**
   * An interrupted swap that got somewhere keeps its snapshot, or a source that changes faster than
   * it loads could keep it from ever finishing. One that got nowhere moves on to the latest.
   */
  private Optional<MirrorVersion> resumed(
      TableView view, LakeTable table, MirrorDefinition mirror) {
    Optional<SnapshotStamp> goal =
        view.lineage()
            .open()
            .filter(swap -> mirror.settings().pinnedSnapshot().isEmpty())
            .filter(swap -> madeProgress(view, swap))
            .flatMap(swap -> dispatch.goalOf(swap.id()));
    if (goal.isEmpty()) {
      return Optional.empty();
    }
    try {
      return Optional.of(table.at(goal.get().snapshotId()))
          .filter(goal.get()::matches)
          .map(snapshot -> MirrorVersion.of(snapshot, goal.get().asOf(), mirror));
    } catch (LakeException | Refusal noLongerToBeHad) {
      return Optional.empty();
    }
  }

  private static boolean madeProgress(TableView view, Swap swap) {
    return view.uploaded().stream()
        .filter(segment -> SegmentNames.namedBy(swap.id(), segment))
        .anyMatch(s -> !SegmentNames.isHead(s) && !view.placement().of(s).allFailed());
  }

  private MirrorVersion wanted(LakeTable table, MirrorDefinition mirror) {
    long asOf = clock.millis();
    Snapshot snapshot = mirror.settings().pinnedSnapshot().map(table::at).orElseGet(table::latest);
    return MirrorVersion.of(snapshot, asOf, mirror);
  }

  /** All that a mirror of the target holds. */
  public static List<Slice> slices(LakeTable table, MirrorVersion target) {
    List<Slice> slices = new ArrayList<>();
    target
        .filtered(table)
        .slices(
            target.snapshot(),
            slice -> {
              if (slices.size() == MAX_SLICES) {
                throw new Refusal(
                    "The source has over %s files, which is the limit. Compact it."
                        .formatted(MAX_SLICES));
              }
              slices.add(slice);
            });
    return slices;
  }
}
