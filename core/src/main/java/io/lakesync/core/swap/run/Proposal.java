package io.lakesync.core.swap.run;

import io.lakesync.core.Hashes;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.plan.MirrorVersion;
import io.lakesync.core.plan.Plan;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.lake.api.Part;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A plan with its segments named: the swap to open, and the tasks' shares.
 *
 * @param adds the segments to build, the head, and uploads taken over from an interrupted swap
 */
public record Proposal(List<String> drops, List<String> adds, List<TaskPlan> shares) {
  /** Keeps the lineage node, compressed, within ZooKeeper's megabyte. */
  static final int MAX_SEGMENTS = 50_000;

  public static Proposal of(
      String swap,
      Set<String> visible,
      Draft.Change change,
      MirrorDefinition mirror,
      int maxTasks) {
    Plan plan = change.plan();
    MirrorVersion target = change.target();
    int segments = plan.keep().size() + plan.builds().size();
    if (segments > MAX_SEGMENTS) {
      throw new Refusal(
          "The mirror would have %s segments, and the limit is %s. Raise lakesync.segment.targetSize."
              .formatted(segments, MAX_SEGMENTS));
    }
    String recipe = target.recipe().hash();
    List<String> built = new ArrayList<>();
    List<List<SegmentSpec>> orders = new ArrayList<>();
    for (List<Plan.Build> builds : plan.shares(maxTasks)) {
      List<SegmentSpec> share = new ArrayList<>();
      for (Plan.Build build : builds) {
        String name = SegmentNames.data(swap, built.size());
        built.add(name);
        share.add(order(name, build, recipe, target.partitioning()));
      }
      orders.add(share);
    }
    String head = SegmentNames.head(swap);
    built.add(head);
    Set<String> whole = new HashSet<>(plan.keep());
    whole.addAll(built);
    Provenance provenance =
        new Provenance.Head(recipe, target.goal(), Hashes.ofShape(whole), target.partitioning());
    orders.get(0).add(new SegmentSpec(head, List.of(), Part.WHOLE, provenance.toMetadata()));
    return new Proposal(
        visible.stream().filter(name -> !plan.keep().contains(name)).sorted().toList(),
        whole.stream().filter(name -> !visible.contains(name)).sorted().toList(),
        orders.stream().map(share -> share(share, target, mirror)).toList());
  }

  private static SegmentSpec order(
      String name, Plan.Build build, String recipe, String partitioning) {
    List<String> hashes = build.slices().stream().map(Hashes::ofSlice).toList();
    Provenance provenance = new Provenance.Data(recipe, hashes, build.part(), partitioning);
    return new SegmentSpec(name, build.slices(), build.part(), provenance.toMetadata());
  }

  private static TaskPlan share(
      List<SegmentSpec> orders, MirrorVersion target, MirrorDefinition mirror) {
    return new TaskPlan(
        mirror.settings().location().uri(),
        target.snapshot(),
        target.goal(),
        mirror.schema(),
        target.recipe(),
        orders);
  }
}
