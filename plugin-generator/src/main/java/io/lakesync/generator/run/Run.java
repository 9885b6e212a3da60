package io.lakesync.generator.run;

import io.lakesync.common.provenance.SegmentNames;
import io.lakesync.common.swap.Lineage.Swap;
import io.lakesync.common.swap.MirrorStore;
import io.lakesync.common.swap.Swaps;
import io.lakesync.common.swap.Timing;
import io.lakesync.common.swap.Verdict;
import io.lakesync.common.swap.View;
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
public final class Run {
  /** How long the controller that opened a swap has to submit its tasks. */
  private static final Duration DISPATCH_TIME = Duration.ofSeconds(30);

  private final MirrorStore store;
  private final Swaps swaps;
  private final Dispatch dispatch;
  private final Drafter drafter;
  private final BiConsumer<String, Verdict> verdicts;
  private final InstantSource clock;
  private final Random random;

  /** The verdicts take the id of a swap that the run tried to commit, and how that ended. */
  public Run(
      MirrorStore store,
      Timing timing,
      Dispatch dispatch,
      BiConsumer<String, Verdict> verdicts,
      InstantSource clock,
      Random random) {
    this.store = store;
    this.swaps = new Swaps(store, timing, clock);
    this.dispatch = dispatch;
    this.drafter = new Drafter(store, dispatch, clock);
    this.verdicts = verdicts;
    this.clock = clock;
    this.random = random;
  }

  /**
   * Runs, opening the source only if no swap is under way.
   *
   * @param maxTasks the most shares that the plan may have
   */
  public Outcome reconcile(Mirror mirror, Supplier<LakeTable> source, int maxTasks) {
    Optional<Swap> open = store.lineage().open();
    if (open.filter(this::underWay).isPresent() || !swaps.announce()) {
      return new Outcome.Busy();
    }
    swaps.cleanUp();
    // The view comes before the snapshot, so that a slow run cannot take the mirror backwards.
    View view = View.of(store);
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
    Dispatch.Tasks tasks = dispatch.tasksOf(swap.id());
    if (tasks == Dispatch.Tasks.RUNNING) {
      return true;
    }
    Verdict verdict = swaps.commit(swap.id());
    verdicts.accept(swap.id(), verdict);
    return switch (verdict) {
      case COMMITTED, ENDED, OUTDATED, UNLOADABLE -> false;
      case WAITING -> true;
      case INCOMPLETE ->
          tasks == Dispatch.Tasks.UNKNOWN
              && clock.millis() < swap.since() + DISPATCH_TIME.toMillis();
    };
  }
}
