package io.lakesync.core.swap;

import io.lakesync.core.plan.Plan;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Opens, commits and cleans up a table's swaps. Minion tasks, runs and the periodic clean-up all go
 * through here, and the rule is the same for each: a swap is committed as soon as it is ready, by
 * whoever finds it so. The driver keeps no state, and any number may work on one table at once.
 */
public final class SwapDriver {
  /** How long an uploaded swap may wait for servers or brokers before operators are told. */
  private static final Duration HELD_UP_AFTER = Duration.ofMinutes(10);

  /** What operators are to learn about a swap. */
  public enum Event {
    COMMITTED,
    /** No server could load one of its segments. */
    UNLOADABLE,
    /** It has waited for servers, a rebalance or brokers for a long time. */
    HELD_UP
  }

  private final SwapStore store;
  private final SwapProtocol protocol;
  private final InstantSource clock;
  private final BiConsumer<String, Event> listener;

  /** The listener gets a swap's id with each event. */
  public SwapDriver(
      SwapStore store,
      SwapCleanupDelays timing,
      InstantSource clock,
      BiConsumer<String, Event> listener) {
    this.store = store;
    this.protocol = new SwapProtocol(store, timing, clock);
    this.clock = clock;
    this.listener = listener;
  }

  /** Commits the swap if it is ready. */
  public CommitResult tryCommit(String swap) {
    CommitResult result = protocol.commit(swap);
    switch (result) {
      case COMMITTED -> listener.accept(swap, Event.COMMITTED);
      case UNLOADABLE -> listener.accept(swap, Event.UNLOADABLE);
      case WAITING -> reportIfHeldUp();
      case ENDED, INCOMPLETE, OUTDATED -> {}
    }
    return result;
  }

  /**
   * Does all that needs no new plan: commits, has the brokers confirm that, and removes what is
   * old.
   */
  public void advance() {
    store.lineage().open().ifPresent(swap -> tryCommit(swap.id()));
    if (!protocol.confirmCommit()) {
      reportIfHeldUp();
    }
    protocol.deleteRetired();
    protocol.expireTombstones();
  }

  /**
   * Commits what it can, and returns a view to plan the next swap from. That is empty while an
   * earlier swap is still under way. A swap that is open in the view cannot be finished: its tasks
   * are gone, or its segments cannot load or no longer make a whole snapshot.
   */
  public Optional<LineageAndPlacement> advanceToNextPlan(
      Function<String, CombinedTaskState> tasksOf) {
    Optional<Lineage.Swap> open = store.lineage().open();
    if (open.isPresent()) {
      // Asked first, or a task that finishes in between would seem to have left segments unbuilt.
      CombinedTaskState tasks = tasksOf.apply(open.get().id());
      if (isUnderWay(open.get(), tasks, tryCommit(open.get().id()))) {
        return Optional.empty();
      }
    }
    if (!protocol.confirmCommit()) {
      return Optional.empty();
    }
    protocol.deleteRetired();
    LineageAndPlacement view = LineageAndPlacement.of(store);
    Lineage lineage = view.lineage();
    boolean changedMeanwhile =
        lineage.hasUnconfirmedCommit()
            || (lineage.open().isPresent() && !lineage.open().equals(open));
    return changedMeanwhile ? Optional.empty() : Optional.of(view);
  }

  /** Opens the plan's swap. False if the table has changed since the view that it was made from. */
  public boolean open(LineageAndPlacement view, Plan plan) {
    return protocol.open(view, plan.swap(), plan.drops(view.visible()), plan.adds(view.visible()));
  }

  /** Gives up the view's open swap, if it has one. False if the table has changed since. */
  public boolean abort(LineageAndPlacement view) {
    return view.lineage().open().isEmpty() || protocol.abort(view);
  }

  private boolean isUnderWay(Lineage.Swap swap, CombinedTaskState tasks, CommitResult result) {
    return switch (result) {
      case COMMITTED, ENDED -> false;
      case WAITING -> true;
      case OUTDATED, UNLOADABLE -> tasks == CombinedTaskState.RUNNING;
      case INCOMPLETE -> tasks.mayStillFinish(clock.millis() - swap.since());
    };
  }

  /**
   * Counts from an open swap's last upload, or from the commit if brokers have yet to confirm it.
   */
  private void reportIfHeldUp() {
    long longAgo = clock.millis() - HELD_UP_AFTER.toMillis();
    Lineage lineage = store.lineage();
    Stream.concat(lineage.swaps(Lineage.Phase.COMMITTED).stream(), lineage.open().stream())
        .filter(swap -> swap.since() < longAgo)
        .filter(
            swap ->
                swap.phase() == Lineage.Phase.COMMITTED
                    || store.lastUploadAt(swap.hidden()) < longAgo)
        .findAny()
        .ifPresent(swap -> listener.accept(swap.id(), Event.HELD_UP));
  }
}
