package io.lakesync.pinot.state;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The segments that a table's runs are to replace, whatever their provenance says. */
public record PendingRepairs(MirrorZkState ledger) {
  private static final String FOLDER = "repairs";

  public void order(String verification, List<String> segments) {
    at(verification).put(segments);
  }

  public Set<String> condemned() {
    return ledger.children(FOLDER).stream()
        .flatMap(verification -> segmentsOf(verification).stream())
        .collect(Collectors.toSet());
  }

  /** Forgets the repairs of which no segment is left among those that queries see. */
  public void forgetDone(Supplier<Set<String>> visible) {
    for (String verification : ledger.children(FOLDER)) {
      List<String> segments = segmentsOf(verification);
      // An order that is still being written has none.
      if (!segments.isEmpty() && Collections.disjoint(visible.get(), segments)) {
        ledger.remove(FOLDER + "/" + verification);
      }
    }
  }

  private List<String> segmentsOf(String verification) {
    return at(verification).get(String[].class).map(List::of).orElse(List.of());
  }

  private ChunkedNode at(String verification) {
    return ledger.at(FOLDER + "/" + verification + "/segments");
  }
}
