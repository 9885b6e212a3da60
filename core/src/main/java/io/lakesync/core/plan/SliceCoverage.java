package io.lakesync.core.plan;

import static java.util.Objects.requireNonNull;

import io.lakesync.core.Hashes;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which segments hold which of a snapshot's slices, going by their provenance alone. The planner
 * builds what is uncovered, and a verification reports it.
 */
public final class SliceCoverage {
  /**
   * Slices, and the segments that hold them: one segment of whole slices, or parts of one slice. In
   * a partitioned table, each of those is one segment for each partition.
   *
   * @param firstPart says how many parts there are, and how they are cut
   * @param segments what each segment holds, by its name
   */
  public record CoveredSlices(
      List<Slice> slices, Part firstPart, int partitions, Map<String, PartAndPartition> segments) {
    /** How many segments it takes to hold all their rows. */
    long segmentsNeeded() {
      return (long) firstPart.count() * partitions;
    }

    boolean isComplete() {
      return segments.size() == segmentsNeeded();
    }

    CoveredSlices without(Set<String> names) {
      Map<String, PartAndPartition> rest = new LinkedHashMap<>(segments);
      rest.keySet().removeIf(names::contains);
      return new CoveredSlices(slices, firstPart, partitions, rest);
    }

    /** The partitions that no segment holds, for each part that has any. */
    public Map<Part, List<Integer>> missing() {
      Set<PartAndPartition> held = Set.copyOf(segments.values());
      Map<Part, List<Integer>> missing = new LinkedHashMap<>();
      for (int index = 0; index < firstPart.count(); index++) {
        Part part = firstPart.withIndex(index);
        for (int partition = 0; partition < partitions; partition++) {
          if (!held.contains(new PartAndPartition(part, partition))) {
            missing.computeIfAbsent(part, first -> new ArrayList<>()).add(partition);
          }
        }
      }
      return missing;
    }
  }

  /** Covered slices that take several segments, which are found one by one. */
  private record SharedSlices(
      CoveredSlices covered, Set<String> hashes, Set<PartAndPartition> held) {
    /** False if the segment is cut otherwise, or its rows are held already. */
    boolean add(String name, Provenance.Data segment) {
      if (!segment.part().withIndex(0).equals(covered.firstPart())
          || segment.layout().partitions() != covered.partitions()
          || !held.add(PartAndPartition.of(segment))) {
        return false;
      }
      covered.segments().put(name, PartAndPartition.of(segment));
      return true;
    }
  }

  private final Map<String, Slice> uncoveredByHash = new LinkedHashMap<>();
  private final Map<String, SharedSlices> sharedByHash = new HashMap<>();
  private final List<CoveredSlices> covered = new ArrayList<>();
  private final List<String> surplus = new ArrayList<>();

  /** Where two of the segments overlap, the one that comes first in the map counts. */
  public SliceCoverage(List<Slice> slices, Map<String, Provenance.Data> segments) {
    this(slices, segments, Set.of());
  }

  /**
   * Also counts what the maskable segments would hold with a new mask: those of their files that
   * the snapshot still has, whatever is deleted from them, unless another segment holds those
   * already.
   */
  SliceCoverage(List<Slice> slices, Map<String, Provenance.Data> segments, Set<String> maskable) {
    for (Slice slice : slices) {
      if (uncoveredByHash.put(Hashes.ofSlice(slice), slice) != null) {
        throw new IllegalStateException("The snapshot has this slice twice: " + slice.id());
      }
    }
    segments.forEach(
        (name, provenance) -> {
          if (!addAsItIs(name, provenance)) {
            surplus.add(name);
          }
        });
    if (!Collections.disjoint(maskable, surplus)) {
      Map<String, String> sliceByFile = new HashMap<>();
      uncoveredByHash.forEach((hash, slice) -> sliceByFile.put(Hashes.ofFile(slice), hash));
      covered.stream()
          .filter(group -> !group.isComplete())
          .flatMap(group -> group.slices().stream())
          .forEach(slice -> sliceByFile.put(Hashes.ofFile(slice), Hashes.ofSlice(slice)));
      List<String> outdated = List.copyOf(surplus);
      surplus.clear();
      for (String name : outdated) {
        if (!maskable.contains(name)
            || !addRemainingFiles(name, requireNonNull(segments.get(name)), sliceByFile)) {
          surplus.add(name);
        }
      }
    }
  }

  /**
   * Replaces each slice that has log records with its two halves, unless a segment holds it whole.
   * The data file's rows can then stay where they are while the logs grow.
   */
  public static List<Slice> inHalves(List<Slice> slices, Collection<Provenance.Data> segments) {
    if (slices.stream().noneMatch(Slice::hasHalves)) {
      return slices;
    }
    Set<String> held = new HashSet<>();
    segments.forEach(segment -> held.addAll(segment.slices()));
    return slices.stream()
        .flatMap(
            slice ->
                slice.hasHalves() && !held.contains(Hashes.ofSlice(slice))
                    ? Stream.of(
                        slice.withRows(Slice.Rows.STORED), slice.withRows(Slice.Rows.LOGGED))
                    : Stream.of(slice))
        .toList();
  }

  /** In the order of the segments. */
  public List<CoveredSlices> covered() {
    return covered;
  }

  /** The slices of which no segment holds anything. */
  public Collection<Slice> uncovered() {
    return uncoveredByHash.values();
  }

  /** The segments with rows that the snapshot lacks, or that an earlier segment holds too. */
  public List<String> surplus() {
    return surplus;
  }

  private boolean addAsItIs(String name, Provenance.Data segment) {
    List<String> hashes = segment.slices();
    SharedSlices shared = sharedByHash.get(hashes.get(0));
    if (shared != null) {
      return shared.hashes().equals(new HashSet<>(hashes)) && shared.add(name, segment);
    }
    return uncoveredByHash.keySet().containsAll(hashes) && addFirst(name, segment, hashes);
  }

  /** Completes slices that other segments hold in part, or else takes those that none holds. */
  private boolean addRemainingFiles(
      String name, Provenance.Data segment, Map<String, String> sliceByFile) {
    Set<String> remaining = new LinkedHashSet<>();
    segment.files().stream().map(sliceByFile::get).filter(Objects::nonNull).forEach(remaining::add);
    Set<SharedSlices> tried = Collections.newSetFromMap(new IdentityHashMap<>());
    for (String hash : remaining) {
      SharedSlices shared = sharedByHash.get(hash);
      if (shared != null
          && tried.add(shared)
          && remaining.containsAll(shared.hashes())
          && shared.add(name, segment)) {
        return true;
      }
    }
    List<String> uncovered = remaining.stream().filter(uncoveredByHash::containsKey).toList();
    return !uncovered.isEmpty() && addFirst(name, segment, uncovered);
  }

  private boolean addFirst(String name, Provenance.Data segment, List<String> hashes) {
    CoveredSlices group =
        new CoveredSlices(
            hashes.stream().distinct().map(uncoveredByHash::remove).toList(),
            segment.part().withIndex(0),
            segment.layout().partitions(),
            new LinkedHashMap<>(Map.of(name, PartAndPartition.of(segment))));
    covered.add(group);
    if (!group.isComplete()) {
      SharedSlices shared =
          new SharedSlices(group, new HashSet<>(hashes), new HashSet<>(group.segments().values()));
      hashes.forEach(hash -> sharedByHash.put(hash, shared));
    }
    return true;
  }
}
