package io.lakesync.pinot.state;

import io.lakesync.core.plan.provenance.SegmentNames;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The segments that {@code lakesync verify --repair} has marked for the next run to rebuild. */
public record PendingRepairs(MirrorZkState zkState) {
  private static final String FOLDER = "repairs";

  public void add(String verification, List<String> segments) {
    at(verification).put(segments);
  }

  public Set<String> segmentsToRepair() {
    return zkState.children(FOLDER).stream()
        .flatMap(verification -> segmentsOf(verification).stream())
        .collect(Collectors.toSet());
  }

  /**
   * Forgets the repairs of which no segment, nor any mask on one, is left among those that queries
   * see or are about to.
   */
  public void forgetDone(Supplier<Set<String>> visible) {
    for (String verification : zkState.children(FOLDER)) {
      List<String> segments = segmentsOf(verification);
      // A list that is still being written reads as empty.
      if (!segments.isEmpty() && SegmentNames.sharingFiles(visible.get(), segments).isEmpty()) {
        zkState.remove(FOLDER + "/" + verification);
      }
    }
  }

  private List<String> segmentsOf(String verification) {
    return at(verification).get(String[].class).map(List::of).orElse(List.of());
  }

  private ChunkedNode at(String verification) {
    return zkState.at(FOLDER + "/" + verification + "/segments");
  }
}
