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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which segments hold which of a snapshot's slices, going by their provenance alone. The planner
 * builds what is uncovered, and a verification reports it.
 */
public final class SliceCoverage {
  /**
   * Slices, and the segments that hold them: one segment of whole slices, or parts of one slice.
   *
   * @param parts how many segments it takes to hold all their rows
   * @param segments each segment's part, by the segment's name
   */
  public record CoveredSlices(List<Slice> slices, int parts, Map<String, Part> segments) {
    public List<Part> missingParts() {
      Set<Part> held = Set.copyOf(segments.values());
      return IntStream.range(0, parts)
          .mapToObj(index -> new Part(index, parts))
          .filter(part -> !held.contains(part))
          .toList();
    }
  }

  private final Map<String, Slice> uncoveredByHash = new LinkedHashMap<>();
  private final Map<String, CoveredSlices> splitByHash = new HashMap<>();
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
          if (!add(name, provenance.slices(), provenance.part())) {
            surplus.add(name);
          }
        });
    if (!Collections.disjoint(maskable, surplus)) {
      Map<String, String> sliceByFile = new HashMap<>();
      uncoveredByHash.forEach((hash, slice) -> sliceByFile.put(Hashes.ofFile(slice), hash));
      splitByHash.forEach(
          (hash, group) -> sliceByFile.put(Hashes.ofFile(group.slices.get(0)), hash));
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

  private boolean addRemainingFiles(
      String segment, Provenance.Data provenance, Map<String, String> sliceByFile) {
    boolean whole = provenance.part().count() == 1;
    List<String> remaining =
        provenance.files().stream()
            .map(sliceByFile::get)
            .filter(hash -> hash != null && (!whole || uncoveredByHash.containsKey(hash)))
            .toList();
    return !remaining.isEmpty() && add(segment, remaining, provenance.part());
  }

  private boolean add(String segment, List<String> hashes, Part part) {
    CoveredSlices group = splitByHash.get(hashes.get(0));
    if (group == null && uncoveredByHash.keySet().containsAll(hashes)) {
      List<Slice> slices = hashes.stream().distinct().map(uncoveredByHash::remove).toList();
      group = new CoveredSlices(slices, part.count(), new LinkedHashMap<>());
      covered.add(group);
      if (part.count() > 1) {
        splitByHash.put(hashes.get(0), group);
      }
    }
    if (group == null || group.parts() != part.count() || group.segments().containsValue(part)) {
      return false;
    }
    group.segments().put(segment, part);
    return true;
  }
}
