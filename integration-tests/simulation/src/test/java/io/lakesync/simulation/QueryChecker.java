package io.lakesync.simulation;

import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.SegmentPlacement;
import io.lakesync.core.swap.SwapStore;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Asks the model's broker, and fails on a complete answer that no snapshot had. */
final class QueryChecker {
  private final PinotModel pinot;
  private final SourceModel source;
  private final Map<String, SegmentContent> contents;
  private final Set<BrokerModel.Routing> inFlight = new LinkedHashSet<>();

  /** Commits after which someone deleted a live segment by hand, which the promise leaves out. */
  private final Set<Integer> damaged = new HashSet<>();

  private BrokerModel.Routing lastAsked;
  private SegmentPlacement.Version lastPlacement;
  private int newestSnapshot;
  int answers;
  int maskedAnswers;

  QueryChecker(PinotModel pinot, SourceModel source, Map<String, SegmentContent> contents) {
    this.pinot = pinot;
    this.source = source;
    this.contents = contents;
  }

  /** Sends a query, which may be answered at any step until {@link #finishAll}. */
  @SuppressWarnings("ReferenceEquality") // A routing is replaced whenever it changes.
  void ask() {
    if (pinot.broker.sawWindow) {
      throw new AssertionError("A commit reached the broker with a change of placement, in steps");
    }
    BrokerModel.Routing routing = pinot.broker.routing;
    if (pinot.broker.isUp() && (routing != lastAsked || !pinot.version().equals(lastPlacement))) {
      lastAsked = routing;
      lastPlacement = pinot.version();
      inFlight.add(routing);
      requireForward(routing);
      inFlight.forEach(this::check);
    }
  }

  void finishAll() {
    ask();
    inFlight.retainAll(pinot.broker.isUp() ? Set.of(pinot.broker.routing) : Set.of());
  }

  void noteDeletedByHand() {
    IntStream.rangeClosed(0, pinot.commits).forEach(damaged::add);
  }

  BitSet rows(Set<String> segments) {
    BitSet rows = new BitSet();
    segments.forEach(segment -> rows.or(contents.get(segment).shown()));
    return rows;
  }

  private void check(BrokerModel.Routing routing) {
    if (damaged.contains(routing.commits())) {
      return;
    }
    for (int server = 0; server < PinotModel.SERVERS; server++) {
      pinot.broker.answer(routing, server).ifPresent(segments -> check(routing, segments));
    }
  }

  private void check(BrokerModel.Routing routing, Set<String> segments) {
    answers++;
    BitSet rows = rows(segments);
    boolean oneRecipe =
        segments.stream().map(s -> contents.get(s).recipe()).distinct().count() <= 1;
    int count = segments.stream().mapToInt(s -> contents.get(s).shown().cardinality()).sum();
    boolean whole = routing.commits() == 0 ? rows.isEmpty() : source.everHad(rows);
    if (count != rows.cardinality()) {
      throw new AssertionError("A row came twice, from " + segments + " of " + routing);
    }
    maskedAnswers +=
        segments.stream().anyMatch(s -> !contents.get(s).hiddenSince().isEmpty()) ? 1 : 0;
    if (!oneRecipe || !whole) {
      throw new AssertionError("No snapshot had " + rows + ", from " + segments + " of " + routing);
    }
  }

  private void requireForward(BrokerModel.Routing routing) {
    List<String> heads = routing.replicas().keySet().stream().filter(SegmentNames::isHead).toList();
    for (SwapStore.SegmentRecord head : pinot.records(heads).values()) {
      int snapshot = Integer.parseInt(head.custom().get("lakesync.snapshot"));
      if (snapshot < newestSnapshot) {
        throw new AssertionError("The mirror went from " + newestSnapshot + " back to " + snapshot);
      }
      newestSnapshot = snapshot;
    }
  }
}
