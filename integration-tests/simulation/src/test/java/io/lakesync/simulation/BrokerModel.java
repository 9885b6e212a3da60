package io.lakesync.simulation;

import io.lakesync.core.swap.SegmentPlacement;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** A broker, with the habits of 0.11 and of 1.5 that can make an answer wrong unflagged. */
final class BrokerModel {
  /**
   * Where queries go.
   *
   * @param optional new segments that lack a replica: a server without one leaves it out silently
   * @param commits how many commits the lineage had seen
   */
  record Routing(Map<String, Set<Integer>> replicas, Set<String> optional, int commits) {}

  private record Reading(
      Map<String, Set<Integer>> online,
      Map<String, Set<Integer>> assigned,
      SegmentPlacement.Version version) {}

  private static final long NEW_FOR = Duration.ofMinutes(5).toMillis();

  Routing routing = new Routing(Map.of(), Set.of(), 0);

  /** Whether a commit ever arrived with a change of placement, and so in several steps. */
  boolean sawWindow;

  /** Whether the external view has it. After a start, that comes later than its first routing. */
  boolean listed = true;

  private final PinotModel pinot;
  private boolean up = true;
  private boolean rebuildQueued;
  private Reading reading;
  private SegmentPlacement.Version version = new SegmentPlacement.Version(0, 0, Set.of());

  BrokerModel(PinotModel pinot) {
    this.pinot = pinot;
  }

  boolean isUp() {
    return up;
  }

  void kill() {
    up = false;
    listed = false;
    rebuildQueued = false;
    reading = null;
  }

  void start() {
    if (!up) {
      up = true;
      rebuild();
    }
  }

  void queueRebuild() {
    rebuildQueued = up;
  }

  /**
   * Comes before each change of placement that no controller can foresee. That the broker is
   * quicker to handle a request which it already has is the one thing that the promise assumes.
   */
  void hearOfCommit() {
    if (rebuildQueued) {
      rebuild();
    }
  }

  /** Half of an update: first it reads the placement, and later the lineage. */
  void step() {
    if (!up) {
      return;
    }
    listed = true;
    if (reading != null) {
      finishUpdate();
    } else if (!version.equals(pinot.version())) {
      reading = read();
    } else if (rebuildQueued) {
      rebuild();
    }
  }

  void catchUp() {
    while (up && (reading != null || rebuildQueued || !version.equals(pinot.version()))) {
      step();
    }
  }

  /** As on request, at its start, and when the table config is saved. */
  void rebuild() {
    if (!up) {
      return;
    }
    if (reading != null) {
      finishUpdate();
    }
    rebuildQueued = false;
    apply(read(), segment -> pinot.pushTimes.get(segment) > pinot.now - NEW_FOR);
  }

  /**
   * An update changes the segment list before the instance map, so one that brings in a commit
   * leaves a window. It counts every segment that it had not seen as new, whatever its push time.
   */
  private void finishUpdate() {
    sawWindow |= routing.commits() != pinot.commits;
    Routing before = routing;
    apply(reading, s -> !before.replicas().containsKey(s) || before.optional().contains(s));
    reading = null;
  }

  private Reading read() {
    Map<String, Set<Integer>> online = new TreeMap<>();
    pinot.assigned.forEach(segment -> online.put(segment, pinot.serving(segment)));
    return new Reading(online, new TreeMap<>(pinot.idealState), pinot.version());
  }

  private void apply(Reading read, Predicate<String> isNew) {
    Map<String, Set<Integer>> replicas = new TreeMap<>();
    Set<String> optional = new HashSet<>();
    for (String segment : pinot.peek().visible(read.online().keySet())) {
      Set<Integer> assigned = read.assigned().get(segment);
      boolean isOptional = !read.online().get(segment).equals(assigned) && isNew.test(segment);
      replicas.put(segment, isOptional ? new TreeSet<>(assigned) : read.online().get(segment));
      if (isOptional) {
        optional.add(segment);
      }
    }
    routing = new Routing(replicas, optional, pinot.commits);
    version = read.version();
  }

  /** The segments that answer a query routed so, or nothing if Pinot flags it as partial. */
  Optional<Set<String>> answer(Routing routed, int preferredServer) {
    Set<String> answering = new TreeSet<>();
    for (Map.Entry<String, Set<Integer>> segment : routed.replicas().entrySet()) {
      boolean optional = routed.optional().contains(segment.getKey());
      Optional<Integer> server =
          segment.getValue().contains(preferredServer)
              ? Optional.of(preferredServer)
              : segment.getValue().stream().findAny();
      Set<String> held = server.map(pinot.servers::get).orElse(null);
      // A server is silent about a segment that it has just deleted.
      boolean silent = optional || (held != null && !pinot.assigned.contains(segment.getKey()));
      if (held != null && held.contains(segment.getKey())) {
        answering.add(segment.getKey());
      } else if (!silent) {
        return Optional.empty();
      }
    }
    return Optional.of(answering);
  }
}
