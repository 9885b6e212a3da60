package io.lakesync.core.swap.run;

import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.CommitResult;
import io.lakesync.core.swap.Lineage.Swap;
import io.lakesync.core.swap.SegmentStore;
import io.lakesync.core.swap.SwapProtocol;
import io.lakesync.core.swap.SwapTiming;
import io.lakesync.core.swap.TableView;
import io.lakesync.lake.api.LakeTable;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * One run. It keeps nothing from the last: an interrupted swap is planned again with its uploads
 * among the segments at hand, so only what is missing is built, and under new names.
 */
public final class MirrorRun {
  /** How long the controller that opened a swap has to submit its tasks. */
  private static final Duration DISPATCH_TIME = Duration.ofSeconds(30);

  private final SegmentStore store;
  private final SwapProtocol swaps;
  private final PendingWork dispatch;
  private final SwapPlanner drafter;
  private final BiConsumer<String, CommitResult> verdicts;
  private final InstantSource clock;
  private final Random random;

  /** The verdicts take the id of a swap that the run tried to commit, and how that ended. */
  public MirrorRun(
      SegmentStore store,
      SwapTiming timing,
      PendingWork dispatch,
      BiConsumer<String, CommitResult> verdicts,
      InstantSource clock,
      Random random) {
    this.store = store;
    this.swaps = new SwapProtocol(store, timing, clock);
    this.dispatch = dispatch;
    this.drafter = new SwapPlanner(store, dispatch, clock);
    this.verdicts = verdicts;
    this.clock = clock;
    this.random = random;
  }

  /**
   * Runs, opening the source only if no swap is under way.
   *
   * @param maxTasks the most shares that the plan may have
   */
  public Outcome reconcile(MirrorDefinition mirror, Supplier<LakeTable> source, int maxTasks) {
    Optional<Swap> open = store.lineage().open();
    if (open.filter(this::underWay).isPresent() || !swaps.announce()) {
      return new Outcome.Busy();
    }
    swaps.cleanUp();
    // The view comes before the snapshot, so that a slow run cannot take the mirror backwards.
    TableView view = TableView.of(store);
    if (view.lineage().switching()
        || (view.lineage().open().isPresent() && !view.lineage().open().equals(open))) {
      return new Outcome.Busy();
    }
    try (LakeTable table = source.get()) {
      Draft draft = drafter.draft(view, table, mirror);
      if (!(draft instanceof Draft.Change change)) {
        boolean settled = view.lineage().open().isEmpty() || swaps.abort(view);
        return settled ? new Outcome.Current(draft.target().goal()) : new Outcome.Busy();
      }
      String id = SegmentNames.newSwapId(clock.millis(), random);
      Proposal proposal = Proposal.of(id, view.visible(), change, mirror, maxTasks);
      return swaps.open(view, id, proposal.drops(), proposal.adds())
          ? new Outcome.Opened(id, proposal.shares())
          : new Outcome.Busy();
    }
  }

  /** Commits the open swap if it can. False if that ended it, or if only a new plan can. */
  private boolean underWay(Swap swap) {
    PendingWork.Tasks tasks = dispatch.tasksOf(swap.id());
    if (tasks == PendingWork.Tasks.RUNNING) {
      return true;
    }
    CommitResult verdict = swaps.commit(swap.id());
    verdicts.accept(swap.id(), verdict);
    return switch (verdict) {
      case COMMITTED, ENDED, OUTDATED, UNLOADABLE -> false;
      case WAITING -> true;
      case INCOMPLETE ->
          tasks == PendingWork.Tasks.UNKNOWN
              && clock.millis() < swap.since() + DISPATCH_TIME.toMillis();
    };
  }
}
