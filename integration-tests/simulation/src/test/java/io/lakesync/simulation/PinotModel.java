package io.lakesync.simulation;

import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.SegmentPlacement;
import io.lakesync.core.swap.SwapStore;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * One Pinot table at replication 2, on three servers: its lineage, ideal state, external view,
 * metadata and deep store. Whatever Pinot does in its own time is a method here, for the simulation
 * to call.
 */
final class PinotModel implements SwapStore, InstantSource {
  static final int SERVERS = 3;
  private static final long DAY = Duration.ofDays(1).toMillis();

  final BrokerModel broker = new BrokerModel(this);

  /** Each segment's servers. */
  final Map<String, Set<Integer>> idealState = new TreeMap<>();

  final Set<String> assigned = idealState.keySet();
  final Map<String, Long> pushTimes = new TreeMap<>();
  final Map<String, SegmentRecord> metadata = new TreeMap<>();
  final Set<String> deepStore = new TreeSet<>();

  /** The row maps in the deep store, by their bases. Pinot's own deletion leaves them. */
  final Map<String, byte[]> rowMaps = new TreeMap<>();

  /** What each live server has online. A dead one has no entry. */
  final Map<Integer, Set<String>> servers = new TreeMap<>();

  /** Deletions whose second half the controller has yet to do. */
  final Set<String> deleting = new TreeSet<>();

  long now = Instant.parse("2026-01-01T00:00:00Z").toEpochMilli();
  int commits;
  long movedAt;

  private final Map<String, Long> uploadTimes = new TreeMap<>();

  /** What each live server could not load. It tries again only after a restart. */
  private final Map<Integer, Set<String>> failed = new TreeMap<>();

  private int idealVersion;
  private long assignedAt;
  private int externalVersion;
  private Lineage lineage;

  /** The servers that new segments go to, and that a rebalance moves the others to. */
  private Set<Integer> tenant = Set.of(0, 1);

  private OptionalLong rebalanceReportedAt = OptionalLong.empty();

  PinotModel() {
    IntStream.range(0, SERVERS).forEach(this::start);
  }

  @Override
  public Instant instant() {
    return Instant.ofEpochMilli(now);
  }

  @Override
  public Lineage lineage() {
    if (lineage == null) {
      lineage = new Lineage(0, Map.of());
    }
    return lineage;
  }

  boolean hasLineage() {
    return lineage != null;
  }

  /** As a broker or the fence reads it: without creating the node. */
  Lineage peek() {
    return hasLineage() ? lineage : new Lineage(-1, Map.of());
  }

  @Override
  public boolean compareAndSet(Lineage wanted) {
    if (!hasLineage() || wanted.version() != lineage.version()) {
      return false;
    }
    if (wanted.hasUnconfirmedCommit() && !lineage.hasUnconfirmedCommit()) {
      commits++;
    }
    lineage = new Lineage(lineage.version() + 1, wanted.entries());
    return true;
  }

  @Override
  public boolean commit(Lineage wanted, SegmentPlacement.Version placement) {
    boolean written = placement.equals(version()) && compareAndSet(wanted);
    if (written) {
      broker.queueRebuild();
    }
    return written;
  }

  @Override
  public SegmentPlacement placement() {
    Map<String, SegmentPlacement.Replicas> replicas = new TreeMap<>();
    assigned.forEach(
        s -> replicas.put(s, new SegmentPlacement.Replicas(2, serving(s).size(), failures(s))));
    boolean moving = servers.keySet().stream().anyMatch(s -> !tried(s).equals(shareOf(s)));
    return new SegmentPlacement(replicas, moving, assignedAt, movedAt, version());
  }

  @Override
  public OptionalLong rebalanceReportedAt() {
    return rebalanceReportedAt;
  }

  @Override
  public long lastUploadAt(Collection<String> segments) {
    return segments.stream()
        .filter(metadata::containsKey)
        .mapToLong(uploadTimes::get)
        .max()
        .orElse(0);
  }

  @Override
  public boolean backdate(Collection<String> segments) {
    segments.forEach(segment -> pushTimes.replace(segment, 1L));
    return true;
  }

  @Override
  public Set<String> recordedSegments() {
    return new TreeSet<>(metadata.keySet());
  }

  @Override
  public Map<String, SegmentRecord> records(Collection<String> segments) {
    Map<String, SegmentRecord> found = new TreeMap<>();
    segments.stream().filter(metadata::containsKey).forEach(s -> found.put(s, metadata.get(s)));
    return found;
  }

  @Override
  public void unassign(Collection<String> segments) {
    broker.hearOfCommit();
    if (assigned.removeAll(Set.copyOf(segments))) {
      idealStateChanged();
    }
  }

  @Override
  public void delete(Collection<String> segments) {
    unassign(segments);
    deleting.addAll(segments);
  }

  @Override
  public void erase(Collection<String> segments) {
    segments.forEach(deepStore::remove);
    segments.forEach(rowMaps::remove);
  }

  @Override
  public boolean rebuildRouting() {
    broker.rebuild();
    return broker.isUp();
  }

  /** A server's death changes the external view at once here, so no servers are named. */
  SegmentPlacement.Version version() {
    return new SegmentPlacement.Version(idealVersion, externalVersion, Set.of());
  }

  /** The servers that both should have the segment and have it. */
  Set<Integer> serving(String segment) {
    Set<Integer> serving = new HashSet<>(idealState.get(segment));
    serving.removeIf(server -> !servers.getOrDefault(server, Set.of()).contains(segment));
    return serving;
  }

  /** An upload's first half. False if the name is taken. */
  boolean record(String segment, Map<String, String> custom) {
    if (metadata.putIfAbsent(segment, new SegmentRecord(custom)) != null) {
      return false;
    }
    pushTimes.put(segment, now);
    uploadTimes.put(segment, now);
    deepStore.add(segment);
    return true;
  }

  /** An upload's second half. */
  void assign(String segment) {
    broker.hearOfCommit();
    idealState.put(segment, tenant);
    idealStateChanged();
  }

  /** A masked segment's metadata, which is created after its file. False if the name is taken. */
  boolean recordBackdated(String segment, Map<String, String> custom) {
    if (metadata.putIfAbsent(segment, new SegmentRecord(custom)) != null) {
      return false;
    }
    pushTimes.put(segment, 1L);
    uploadTimes.put(segment, now);
    return true;
  }

  /** In one write, assigns each segment that has no servers yet to those of another segment. */
  void assignBeside(Map<String, String> othersBySegment) {
    broker.hearOfCommit();
    othersBySegment.forEach(
        (segment, other) -> idealState.computeIfAbsent(segment, absent -> idealState.get(other)));
    idealStateChanged();
  }

  void load(int server) {
    if (!servers.containsKey(server)) {
      return;
    }
    Set<String> untried = new TreeSet<>(shareOf(server));
    untried.removeAll(tried(server));
    for (String segment : untried) {
      (canLoad(server, segment) ? servers : failed).get(server).add(segment);
    }
    if (!untried.isEmpty()) {
      externalViewChanged();
    }
  }

  void drop(int server) {
    if (!servers.containsKey(server)) {
      return;
    }
    Set<String> share = shareOf(server);
    boolean droppedFailed = failed.get(server).retainAll(share);
    if (servers.get(server).retainAll(share) || droppedFailed) {
      externalViewChanged();
    }
  }

  void kill(int server) {
    broker.hearOfCommit();
    servers.remove(server);
    failed.remove(server);
    externalViewChanged();
  }

  void start(int server) {
    broker.hearOfCommit();
    if (servers.putIfAbsent(server, new HashSet<>()) == null) {
      failed.put(server, new HashSet<>());
      movedAt = now;
    }
  }

  /** Starts a rebalance that takes every segment off this server. */
  void rebalanceWithout(int server) {
    broker.hearOfCommit();
    tenant = Set.of((server + 1) % SERVERS, (server + 2) % SERVERS);
    rebalanceReportedAt = OptionalLong.of(now);
  }

  /** Moves two segments, or ends the rebalance. False while servers have yet to load the last. */
  boolean stepRebalance() {
    if (rebalanceReportedAt.isEmpty() || assigned.stream().anyMatch(s -> serving(s).size() < 2)) {
      return false;
    }
    List<String> next =
        assigned.stream().filter(s -> !idealState.get(s).equals(tenant)).limit(2).toList();
    if (next.isEmpty()) {
      rebalanceReportedAt = OptionalLong.empty();
    } else {
      next.forEach(segment -> idealState.put(segment, tenant));
      idealStateChanged();
    }
    return true;
  }

  boolean isRebalancing() {
    return rebalanceReportedAt.isPresent();
  }

  /** The second half of deletions. A controller that dies in it leaves the files. */
  void finishDeletions(boolean filesToo) {
    for (String segment : List.copyOf(deleting)) {
      if (!assigned.contains(segment)
          && servers.values().stream().noneMatch(held -> held.contains(segment))) {
        deleting.remove(segment);
        metadata.remove(segment);
        if (filesToo) {
          deepStore.remove(segment);
        }
      }
    }
  }

  /** Pinot's retention on an {@code APPEND} table, which always writes the lineage back. */
  void runRetention() {
    if (!hasLineage()) {
      return;
    }
    Map<String, Lineage.Entry> kept = new TreeMap<>(lineage.entries());
    List<String> doomed = new ArrayList<>();
    lineage
        .entries()
        .forEach(
            (id, entry) -> {
              if (entry.state() != Lineage.State.IN_PROGRESS || entry.timestamp() < now - DAY) {
                List<String> dead =
                    entry.state() == Lineage.State.COMPLETED ? entry.from() : entry.to();
                if (!doomed.addAll(dead.stream().filter(assigned::contains).toList())) {
                  kept.remove(id);
                }
              }
            });
    lineage = new Lineage(lineage.version() + 1, kept);
    delete(doomed);
  }

  /** Lets the servers and a rebalance come as far as they can. */
  void finishMoves() {
    do {
      for (int server : servers.keySet()) {
        load(server);
        drop(server);
      }
    } while (stepRebalance());
  }

  /** Lets everything that is under way finish. */
  void settle() {
    finishMoves();
    finishDeletions(true);
    broker.catchUp();
  }

  /** A masked segment also needs its base's files, from the server's disk or the deep store. */
  private boolean canLoad(int server, String segment) {
    String base = SegmentNames.baseOf(segment);
    return deepStore.contains(segment)
        && (deepStore.contains(base)
            || servers.get(server).stream().map(SegmentNames::baseOf).anyMatch(base::equals));
  }

  private Set<String> tried(int server) {
    Set<String> tried = new HashSet<>(servers.get(server));
    tried.addAll(failed.get(server));
    return tried;
  }

  private int failures(String segment) {
    int failures = 0;
    for (int server : idealState.get(segment)) {
      failures += failed.getOrDefault(server, Set.of()).contains(segment) ? 1 : 0;
    }
    return failures;
  }

  private Set<String> shareOf(int server) {
    Set<String> plan = new HashSet<>();
    idealState.forEach(
        (segment, replicas) -> {
          if (replicas.contains(server)) {
            plan.add(segment);
          }
        });
    return plan;
  }

  private void idealStateChanged() {
    idealVersion++;
    assignedAt = now;
    movedAt = now;
  }

  private void externalViewChanged() {
    externalVersion++;
    movedAt = now;
  }
}
