package io.lakesync.core.swap.incremental;

import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.plan.Plan;
import io.lakesync.core.plan.SegmentPlanner;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Makes the {@link CachedSnapshot} that a plan leaves. It groups the slices by the segments that
 * the plan keeps, and assumes nothing of those that it builds or masks. So the result holds whether
 * or not the swap is ever committed.
 *
 * @param existing the segments that the planner was given
 */
public record CachedSnapshotBuilder(
    MirrorDefinition mirror,
    LakeTable source,
    SegmentPlanner planner,
    Map<String, Provenance.Data> existing) {

  /** Empty if the cache would save the next run nothing, or the segments overlap. */
  public Optional<CachedSnapshot> build(PlanningScope scope, Plan plan) {
    if (plan.keep().isEmpty()) {
      return Optional.empty();
    }
    Map<Map<String, Integer>, CachedSliceGroup> reusable = new HashMap<>();
    scope.untouched.forEach(group -> reusable.put(group.segments(), group));
    SliceIndexByFileHash index = new SliceIndexByFileHash(scope.slices);
    List<CachedSliceGroup> groups = new ArrayList<>(scope.unread);
    for (Map.Entry<List<String>, Set<String>> kept : keptSegmentsByFiles(plan).entrySet()) {
      Optional<List<SliceOrItsBaseOrLogHalf>> slices = index.take(kept.getKey());
      if (slices.isEmpty()) {
        return Optional.empty();
      }
      CachedSliceGroup before = reusable.get(hashCodesOf(kept.getValue()));
      groups.add(
          group(
              before == null ? compress(slices.get()) : before.slices(),
              slices.get().stream().map(SliceOrItsBaseOrLogHalf::planned).toList(),
              kept.getValue()));
    }
    List<SliceOrItsBaseOrLogHalf> rest = index.rest();
    for (int start = 0; start < rest.size(); start += Provenance.MAX_SLICES) {
      int end = Math.min(rest.size(), start + Provenance.MAX_SLICES);
      groups.add(group(compress(rest.subList(start, end)), List.of(), Set.of()));
    }
    return Optional.of(new CachedSnapshot(mirror, plan.version(), groups, scope));
  }

  /** Leaves out the files of which the plan builds or masks another part or partition. */
  private Map<List<String>, Set<String>> keptSegmentsByFiles(Plan plan) {
    Set<String> changing = new HashSet<>();
    plan.builds().stream()
        .flatMap(spec -> spec.slices().stream())
        .flatMap(SliceIndexByFileHash::hashesOf)
        .forEach(changing::add);
    plan.masks().forEach(spec -> changing.addAll(provenance(spec.replaces()).files()));
    Map<List<String>, Set<String>> byFiles = new LinkedHashMap<>();
    existing.forEach(
        (name, segment) -> {
          if (plan.keep().contains(name)) {
            byFiles.computeIfAbsent(segment.files(), files -> new HashSet<>()).add(name);
          }
        });
    byFiles.keySet().removeIf(files -> files.stream().anyMatch(changing::contains));
    return byFiles;
  }

  private CachedSliceGroup group(
      CompressedSlices compressed, List<Slice> slices, Set<String> names) {
    List<Provenance.Data> segments = names.stream().map(this::provenance).toList();
    return new CachedSliceGroup(
        compressed,
        Slice.totalBytes(slices),
        hashCodesOf(names),
        segments.stream().anyMatch(segment -> planner.mayMerge(slices, segment)),
        segments.stream().flatMap(segment -> segment.mask().stream()).toList());
  }

  /** They tell a segment from another that has been uploaded under its name. */
  private Map<String, Integer> hashCodesOf(Set<String> names) {
    return names.stream()
        .collect(Collectors.toUnmodifiableMap(name -> name, name -> provenance(name).hashCode()));
  }

  private CompressedSlices compress(List<SliceOrItsBaseOrLogHalf> slices) {
    return new CompressedSlices(slices, source::keyOf);
  }

  private Provenance.Data provenance(String segment) {
    return Objects.requireNonNull(existing.get(segment));
  }
}
