package io.lakesync.core.swap;

import io.lakesync.core.Refusal;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.Lineage.Phase;
import io.lakesync.core.swap.Lineage.Swap;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The steps that open, commit, abort and clean up one table's swaps; {@link SwapDriver} decides
 * when to take them. Each step is one compare-and-set on the lineage, so any number of controllers
 * may take it at once, and a step whose outcome is unknown needs no undoing.
 */
public final class SwapProtocol {
  /** Even beside the largest swap, this many names fit in ZooKeeper's 1 MB node, compressed. */
  public static final int MAX_TOMBSTONES = 60_000;

  private static final Duration METADATA_DELETION_TIME = Duration.ofSeconds(15);

  private final SwapStore store;
  private final SwapCleanupDelays timing;
  private final InstantSource clock;

  public SwapProtocol(SwapStore store, SwapCleanupDelays timing, InstantSource clock) {
    this.store = store;
    this.timing = timing;
    this.clock = clock;
  }

  /**
   * Opens a swap, unless the table has changed since the view that it was planned from. The same
   * write aborts a swap that was open in that view, and the new swap takes over the uploads that it
   * keeps.
   */
  public boolean open(
      LineageAndPlacement planned, String id, List<String> drops, List<String> adds) {
    if (hiddenBy(planned.lineage().swaps(Phase.RETIRED)).count() > MAX_TOMBSTONES) {
      throw new Refusal(
          ("Over %s segments were replaced or given up lately, or are the bases of masks, and their"
                  + " names fill the table's lineage. Runs go on when those expire, in at most %s"
                  + " minutes; a larger lakesync.segment.targetSize avoids the pause.")
              .formatted(MAX_TOMBSTONES, timing.grace().plus(timing.tombstone()).toMinutes() + 1));
    }
    Swap swap = new Swap(id, Phase.OPEN, drops, adds, clock.millis());
    return writeIfTableUnchanged(planned, lineage -> aborted(lineage, Set.copyOf(adds)).with(swap));
  }

  /** Aborts the swap that was open in the view, unless the table has changed since. */
  public boolean abort(LineageAndPlacement seen) {
    return writeIfTableUnchanged(seen, lineage -> aborted(lineage, Set.of()));
  }

  /** Commits the swap if it is ready. */
  public CommitResult commit(String id) {
    LineageAndPlacement view = LineageAndPlacement.of(store);
    Swap swap = view.lineage().open().filter(open -> open.id().equals(id)).orElse(null);
    if (swap == null) {
      return CommitResult.ENDED;
    }
    Lineage committed =
        view.lineage().advance(swap, Phase.COMMITTED, swap.replaces(), clock.millis());
    CommitReadiness readiness = new CommitReadiness(store, view, clock);
    Optional<CommitResult> obstacle = readiness.obstacle(swap, committed);
    if (obstacle.isEmpty() || obstacle.get() == CommitResult.WAITING) {
      // Until this has been done once, a dimension table has no server to wait for.
      Optional<CommitResult> unswitched =
          store.switchLookUps(committed.visible(view.placement().segments()), view.lineage());
      obstacle = unswitched.isPresent() ? unswitched : obstacle;
    }
    if (obstacle.isPresent()) {
      return obstacle.get();
    }
    // A broker reads the segments, then the lineage, and applies the result in steps. If it were
    // still working through our uploads as the lineage changed, it could route to part of them.
    if (!store.backdate(Stream.concat(swap.hidden().stream(), shortOfReplicas(view)).toList())
        || !store.rebuildRouting()
        || readiness.rebalancing()
        || !store.commit(committed, view.placement().version())) {
      boolean stillOpen = store.lineage().open().equals(Optional.of(swap));
      return stillOpen ? CommitResult.WAITING : CommitResult.ENDED;
    }
    confirmCommit();
    return CommitResult.COMMITTED;
  }

  /**
   * Has the brokers confirm a commit, and then retires its swap. True if they all have, or if there
   * was no commit.
   */
  public boolean confirmCommit() {
    while (true) {
      Lineage lineage = store.lineage();
      Swap swap = lineage.swaps(Phase.COMMITTED).stream().findAny().orElse(null);
      if (swap == null) {
        return true;
      }
      if (!store.rebuildRouting()) {
        return false;
      }
      if (store.compareAndSet(
          lineage.advance(swap, Phase.RETIRED, swap.hidden(), clock.millis()))) {
        return true;
      }
    }
  }

  /**
   * Deletes the segments that retired swaps hide, once their grace period is over. One that is the
   * base of a masked segment only leaves its servers, and is deleted after the last of those.
   */
  public void deleteRetired() {
    LineageAndPlacement view = LineageAndPlacement.of(store);
    retireAborted(view.lineage());
    List<Swap> due = retiredFor(view, timing.grace(), clock.millis());
    if (due.isEmpty() || nearCommit(view)) {
      return;
    }
    Set<String> assigned = view.placement().segments();
    // Pinot removes an unassigned segment's record within seconds, unless its controller dies.
    Set<String> stuck =
        hiddenBy(retiredFor(view, timing.grace().plus(METADATA_DELETION_TIME), clock.millis()))
            .collect(Collectors.toSet());
    stuck.retainAll(store.recordedSegments());
    Set<String> bases = neededBases(view, due);
    List<String> toUnassign =
        hiddenBy(due).filter(bases::contains).filter(assigned::contains).toList();
    if (!toUnassign.isEmpty()) {
      store.unassign(toUnassign);
    }
    List<String> toDelete =
        hiddenBy(due)
            .filter(name -> !bases.contains(name))
            .filter(name -> assigned.contains(name) || stuck.contains(name))
            .toList();
    if (!toDelete.isEmpty()) {
      store.delete(toDelete);
    }
  }

  /**
   * Takes the segments that are gone out of the retired entries, once no late upload can bring one
   * back. An entry stays for as long as it hides a base that is still needed.
   */
  public void expireTombstones() {
    // Read first: a placement from before the tombstone time was over could lack a late upload.
    long now = clock.millis();
    LineageAndPlacement view = LineageAndPlacement.of(store);
    List<Swap> old = retiredFor(view, timing.grace().plus(timing.tombstone()), now);
    if (old.isEmpty()) {
      return;
    }
    Set<String> present = present(view);
    List<Swap> expiring =
        old.stream()
            .filter(swap -> swap.hidden().isEmpty() || !present.containsAll(swap.hidden()))
            .toList();
    Set<String> gone =
        hiddenBy(expiring).filter(name -> !present.contains(name)).collect(Collectors.toSet());
    store.erase(gone);
    boolean written = expiring.isEmpty();
    while (!written) {
      written = store.compareAndSet(store.lineage().forgetting(expiring, gone));
    }
  }

  /**
   * The bases of the masked segments that stay assigned, or that the open swap is to make. A plan
   * masks only visible segments, so no other base can come into use again.
   */
  private static Set<String> neededBases(LineageAndPlacement view, List<Swap> due) {
    Set<String> staying = new HashSet<>(view.placement().segments());
    hiddenBy(due).forEach(staying::remove);
    view.lineage().open().ifPresent(swap -> staying.addAll(swap.hidden()));
    return SegmentNames.basesOf(staying);
  }

  /** If the write loses a race, the next clean-up does it again. */
  private void retireAborted(Lineage lineage) {
    Lineage retired = lineage;
    for (Swap swap : lineage.swaps(Phase.ABORTED)) {
      retired = retired.advance(swap, Phase.RETIRED, swap.hidden(), clock.millis());
    }
    if (!retired.equals(lineage)) {
      store.compareAndSet(retired);
    }
  }

  /**
   * A broker that rebuilds its routing decides anew which live segments count as new, so those that
   * lack a replica are backdated too.
   */
  private static Stream<String> shortOfReplicas(LineageAndPlacement view) {
    return view.visible().stream().filter(segment -> !view.placement().of(segment).allOnline());
  }

  private static List<Swap> retiredFor(LineageAndPlacement view, Duration time, long now) {
    long latest = now - time.toMillis();
    return view.lineage().swaps(Phase.RETIRED).stream().filter(s -> s.since() <= latest).toList();
  }

  private Set<String> present(LineageAndPlacement view) {
    Set<String> present = new HashSet<>(store.recordedSegments());
    present.addAll(view.placement().segments());
    return present;
  }

  /**
   * Deleting segments changes the placement, which would delay a commit. So deletions wait while
   * one is near, unless a rebalance holds it up anyway.
   */
  private boolean nearCommit(LineageAndPlacement view) {
    Lineage lineage = view.lineage();
    boolean complete =
        lineage.open().filter(swap -> swap.hidden().size() == view.uploaded().size()).isPresent();
    return lineage.hasUnconfirmedCommit()
        || (complete && !new CommitReadiness(store, view, clock).rebalancing());
  }

  private static Stream<String> hiddenBy(List<Swap> swaps) {
    return swaps.stream().flatMap(swap -> swap.hidden().stream());
  }

  private boolean writeIfTableUnchanged(LineageAndPlacement seen, UnaryOperator<Lineage> change) {
    while (true) {
      LineageAndPlacement view = LineageAndPlacement.of(store);
      if (!view.isEquivalentTo(seen) || view.lineage().hasUnconfirmedCommit()) {
        return false;
      }
      if (store.compareAndSet(change.apply(view.lineage()))) {
        view.lineage().open().ifPresent(aborted -> retireAborted(store.lineage()));
        return true;
      }
    }
  }

  private Lineage aborted(Lineage lineage, Set<String> spared) {
    return lineage
        .open()
        .map(
            swap -> {
              List<String> dead = swap.hidden().stream().filter(s -> !spared.contains(s)).toList();
              return lineage.advance(swap, Phase.ABORTED, dead, clock.millis());
            })
        .orElse(lineage);
  }
}
