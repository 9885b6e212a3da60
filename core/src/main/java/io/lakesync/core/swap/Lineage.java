package io.lakesync.core.swap;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * A table's segment lineage, which is Pinot's record of the segments that replace others, at one
 * version of its ZooKeeper node. Each swap is one entry.
 *
 * <p>Every entry of ours stays {@code IN_PROGRESS} and is dated a thousand years ahead. Brokers
 * hide the {@code to} segments of such an entry, and Pinot's retention leaves it alone. A commit is
 * thus one write that stops hiding the new segments and starts hiding the old. A {@code COMPLETED}
 * entry would let retention delete the old ones under running queries, and keep a copy of their
 * rows.
 */
public record Lineage(int version, Map<String, Entry> entries) {
  private static final long TIMESTAMP_OFFSET = Duration.ofDays(365_000).toMillis();

  /** Pinot's states of an entry. */
  public enum State {
    IN_PROGRESS,
    COMPLETED,
    REVERTED
  }

  /** An entry as Pinot stores it. */
  public record Entry(List<String> from, List<String> to, State state, long timestamp) {}

  /** How far a swap has come. It is stored as the prefix of the entry's id. */
  public enum Phase {
    /** It hides its new segments. A table has at most one open swap. */
    OPEN,
    /** It is committed and hides the old segments, but brokers may not know yet. */
    COMMITTED,
    /**
     * It is given up, and hides its new segments. A second write retires it, so that its tombstone
     * time starts after the upload fence has begun to refuse its segments, however long the first
     * write was delayed.
     */
    ABORTED,
    /** It is committed or aborted, and no new query reaches the segments that it hides. */
    RETIRED;

    private String prefix() {
      return "lakesync_" + name().toLowerCase(Locale.ROOT) + "_";
    }
  }

  /**
   * An entry of ours.
   *
   * @param replaces what an open swap is to replace; empty in the other phases
   * @param hidden the segments that brokers do not route to
   * @param since when it entered the phase
   */
  public record Swap(
      String id, Phase phase, List<String> replaces, List<String> hidden, long since) {
    private String entryId() {
      return phase.prefix() + id;
    }
  }

  public List<Swap> swaps(Phase phase) {
    List<Swap> swaps = new ArrayList<>();
    entries.forEach(
        (id, entry) -> {
          if (id.startsWith(phase.prefix()) && entry.state() == State.IN_PROGRESS) {
            String swap = id.substring(phase.prefix().length());
            swaps.add(
                new Swap(
                    swap, phase, entry.from(), entry.to(), entry.timestamp() - TIMESTAMP_OFFSET));
          }
        });
    return swaps;
  }

  public Optional<Swap> open() {
    return swaps(Phase.OPEN).stream().findAny();
  }

  /** Whether a swap is committed, but not every broker has confirmed that it knows. */
  public boolean hasUnconfirmedCommit() {
    return !swaps(Phase.COMMITTED).isEmpty();
  }

  /** Whether an upload of this segment is wanted now. */
  public boolean awaits(String segment) {
    return open().filter(swap -> swap.hidden().contains(segment)).isPresent();
  }

  /** Those of the segments that a broker routes queries to. */
  public Set<String> visible(Set<String> segments) {
    Set<String> visible = new HashSet<>(segments);
    for (Entry entry : entries.values()) {
      (entry.state() == State.COMPLETED ? entry.from() : entry.to()).forEach(visible::remove);
    }
    return visible;
  }

  Lineage with(Swap swap) {
    Map<String, Entry> changed = new TreeMap<>(entries);
    changed.put(
        swap.entryId(),
        new Entry(
            swap.replaces(), swap.hidden(), State.IN_PROGRESS, swap.since() + TIMESTAMP_OFFSET));
    return new Lineage(version, changed);
  }

  /** Has these retired swaps no longer hide these names, and removes those that then hide none. */
  Lineage forgetting(List<Swap> retired, Set<String> names) {
    Map<String, Entry> changed = new TreeMap<>(entries);
    for (Swap swap : retired) {
      changed.computeIfPresent(
          swap.entryId(),
          (id, entry) -> {
            List<String> rest = entry.to().stream().filter(name -> !names.contains(name)).toList();
            return rest.isEmpty()
                ? null
                : new Entry(entry.from(), rest, entry.state(), entry.timestamp());
          });
    }
    return new Lineage(version, changed);
  }

  /** Takes a swap to a later phase, in which it hides these segments. */
  Lineage advance(Swap swap, Phase phase, List<String> hidden, long now) {
    Map<String, Entry> others = new TreeMap<>(entries);
    others.remove(swap.entryId());
    return new Lineage(version, others).with(new Swap(swap.id(), phase, List.of(), hidden, now));
  }
}
