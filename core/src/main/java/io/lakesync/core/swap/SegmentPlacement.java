package io.lakesync.core.swap;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Set;

/**
 * Which servers should have a table's segments (Helix's ideal state), and which do (its external
 * view).
 *
 * @param assigned the ideal state: each segment's replicas
 * @param moving whether the external view is due to change: a live server has yet to load or drop a
 *     segment, or a dead one is still listed
 * @param assignedAt when the ideal state last changed
 * @param movedAt when the ideal state or the external view last changed, or one of the servers that
 *     have yet to catch up came or went
 */
public record SegmentPlacement(
    Map<String, Replicas> assigned,
    boolean moving,
    long assignedAt,
    long movedAt,
    Version version) {
  /** How many of a segment's assigned replicas are in which state. */
  public record Replicas(int assigned, int online, int failed) {
    boolean allOnline() {
      return online == assigned;
    }

    public boolean allFailed() {
      return failed == assigned;
    }
  }

  /**
   * What a placement was read from.
   *
   * @param idealState the version of that ZooKeeper node
   * @param externalView the version of that one
   * @param servers the live servers that the external view lists
   */
  public record Version(int idealState, int externalView, Set<String> servers) {}

  public Set<String> segments() {
    return assigned.keySet();
  }

  public Replicas of(String segment) {
    return requireNonNull(assigned.get(segment));
  }
}
