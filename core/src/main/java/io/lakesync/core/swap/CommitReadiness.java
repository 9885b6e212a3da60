package io.lakesync.core.swap;

import io.lakesync.core.swap.Lineage.Swap;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;

/**
 * Judges whether committing an open swap would give every query a whole snapshot.
 *
 * <p>A broker that is told to rebuild its routing switches in one step. But if the ideal state or
 * the external view changes at the same time, it applies the commit in several steps, and the
 * queries in between lack segments. So a commit waits while the placement is known to be changing.
 */
record CommitReadiness(SwapStore store, LineageAndPlacement view, InstantSource clock) {
  /** A server that has loaded or dropped nothing for this long is stuck, and is not waited for. */
  private static final Duration SERVER_PATIENCE = Duration.ofMinutes(1);

  /** A rebalance looks for its next step every second, unless it is stuck or has died. */
  private static final Duration REBALANCE_PATIENCE = Duration.ofSeconds(10);

  /**
   * Why the swap cannot be committed now, if it cannot. The lineage is the one that the commit
   * would write.
   */
  Optional<CommitResult> obstacle(Swap swap, Lineage committed) {
    SegmentPlacement placement = view.placement();
    if (!placement.segments().containsAll(swap.hidden())) {
      return Optional.of(CommitResult.INCOMPLETE);
    }
    Set<String> after = committed.visible(placement.segments());
    if (new LineageAndPlacement(committed, placement, after).headIfSegmentsMatch(store).isEmpty()) {
      return Optional.of(CommitResult.OUTDATED);
    }
    if (swap.hidden().stream().anyMatch(segment -> placement.of(segment).allFailed())) {
      return Optional.of(CommitResult.UNLOADABLE);
    }
    boolean ready =
        swap.hidden().stream().allMatch(segment -> placement.of(segment).online() > 0)
            && !(placement.moving() && within(SERVER_PATIENCE, placement.movedAt()))
            && !rebalancing();
    return ready ? Optional.empty() : Optional.of(CommitResult.WAITING);
  }

  /** Whether a rebalance may take its next step at any moment. */
  boolean rebalancing() {
    return store.rebalanceReportedAt().stream()
        .anyMatch(at -> within(REBALANCE_PATIENCE, Math.max(at, view.placement().movedAt())));
  }

  private boolean within(Duration patience, long since) {
    return clock.millis() - since < patience.toMillis();
  }
}
