package io.lakesync.core.plan;

import io.lakesync.core.Hashes;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.wire.MaskedSegmentSpec;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.lake.api.Part;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What one swap is to do: which data segments to keep, to build and to mask, so that together they
 * hold a version of the mirror.
 *
 * @param swap the swap's id, which is in the name of every segment to build
 * @param keep live segments, and uploads taken over from an interrupted swap
 * @param sourceBytes the size of all the slices that the version has
 */
public record Plan(
    String swap,
    SnapshotWithRecipe version,
    Set<String> keep,
    List<SegmentSpec> builds,
    List<MaskedSegmentSpec> masks,
    long sourceBytes) {
  /**
   * Starting a task takes longer than making hundreds of masks, so a task gets this much or more.
   */
  private static final long MASK_COST_PER_TASK = 32 << 20;

  /** Those of the visible segments that the swap takes away. */
  public List<String> drops(Set<String> visible) {
    return visible.stream().filter(name -> !keep.contains(name)).sorted().toList();
  }

  /** The segments that the swap makes visible, its head among them. */
  public List<String> adds(Set<String> visible) {
    return allSegments().stream().filter(name -> !visible.contains(name)).sorted().toList();
  }

  /** Divides the work among at most this many tasks. The first task also builds the head. */
  public List<TaskPlan> tasks(MirrorDefinition mirror, int maxTasks) {
    List<List<SegmentSpec>> toBuild =
        TaskBalancer.divide(
            builds,
            spec -> TaskBalancer.cost(spec.slices(), spec.part()),
            buildTasks(mirror.settings(), maxTasks));
    toBuild.get(0).add(head());
    List<List<MaskedSegmentSpec>> toMask = divideMasks(maxTasks);
    return IntStream.range(0, Math.max(toBuild.size(), toMask.size()))
        .mapToObj(
            task ->
                new TaskPlan(
                    mirror.settings().location().uri(),
                    version.snapshot(),
                    version.stamp(),
                    mirror.schema(),
                    version.recipe(),
                    task < toBuild.size() ? toBuild.get(task) : List.of(),
                    task < toMask.size() ? toMask.get(task) : List.of(),
                    mirror.masks().on(),
                    mirror.layout()))
        .toList();
  }

  /**
   * With no limit in the settings, there is one task for each full segment's worth of work, so that
   * a small commit does not start one for each of its segments. A part is full, whatever its bytes.
   */
  int buildTasks(MirrorSettings settings, int maxTasks) {
    if (settings.maxTasks() < Integer.MAX_VALUE) {
      return maxTasks;
    }
    long full = settings.targetSize();
    long work =
        builds.stream()
            .mapToLong(
                spec ->
                    spec.part().count() > 1 ? full : TaskBalancer.cost(spec.slices(), spec.part()))
            .sum();
    return (int) Math.min(maxTasks, 1 + work / full);
  }

  /** The partitions of one read have the same deletes, which their task then reads only once. */
  private List<List<MaskedSegmentSpec>> divideMasks(int maxTasks) {
    List<List<MaskedSegmentSpec>> byDeletes =
        List.copyOf(
            masks.stream()
                .collect(
                    Collectors.groupingBy(
                        mask ->
                            mask.changed().isEmpty()
                                ? mask.segment()
                                : List.of(mask.changed(), mask.part()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values());
    long tasks = 1 + byDeletes.stream().mapToLong(TaskBalancer::cost).sum() / MASK_COST_PER_TASK;
    return TaskBalancer.divide(byDeletes, TaskBalancer::cost, (int) Math.min(maxTasks, tasks))
        .stream()
        .map(task -> task.stream().flatMap(List::stream).toList())
        .toList();
  }

  private SegmentSpec head() {
    Provenance provenance =
        new Provenance.Head(
            version.recipe().hash(),
            version.stamp(),
            Hashes.ofSegmentNames(allSegments()),
            version.layout());
    return new SegmentSpec(SegmentNames.head(swap), List.of(), Part.WHOLE, provenance.toMetadata());
  }

  private Set<String> allSegments() {
    Set<String> all = new HashSet<>(keep);
    builds.forEach(spec -> all.addAll(spec.names()));
    masks.forEach(spec -> all.add(spec.segment()));
    all.add(SegmentNames.head(swap));
    return all;
  }
}
