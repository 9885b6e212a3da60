package io.lakesync.generator.verify;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.plan.SnapshotWithRecipe;
import io.lakesync.core.plan.TaskBalancer;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.RecordedLayout;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.wire.verify.VerificationStartRecord;
import io.lakesync.core.wire.verify.VerificationTaskPlan;
import io.lakesync.core.wire.verify.VerificationUnit;
import io.lakesync.generator.pinot.HelixSwapStore;
import io.lakesync.generator.pinot.SegmentServerAddressFinder;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Plans a verification: which segments to compare with which slices, and in which task. */
record VerificationPlan(VerificationStartRecord header, List<VerificationTaskPlan> tasks) {

  /**
   * Plans the comparison of the segments that queries see with the snapshot that their head names.
   *
   * @throws Refusal if there is nothing to compare them with
   */
  static VerificationPlan of(
      ControllerTableHandle table, MirrorDefinition mirror, LakeTable source) {
    HelixSwapStore store = table.store();
    LineageAndPlacement view = store.readOnlyView();
    Map<String, Provenance> provenance = new HashMap<>();
    store
        .records(view.visible())
        .forEach((name, record) -> record.provenance().ifPresent(p -> provenance.put(name, p)));
    Provenance.Head head =
        view.head(store)
            .orElseThrow(
                () -> new Refusal("The mirror shows no snapshot yet, or has lost its head. Sync."));
    String headName =
        view.visible().stream().filter(s -> head.equals(provenance.get(s))).findAny().orElseThrow();
    SnapshotWithRecipe version = version(source, head, mirror);
    SegmentLayout layout = layout(head, mirror);

    SortedMap<String, Optional<Provenance.Data>> segments = new TreeMap<>();
    for (String name : view.visible()) {
      segments.put(
          name,
          provenance.get(name) instanceof Provenance.Data data
                  && data.recipe().equals(head.recipe())
                  && data.layout().equals(head.layout())
              ? Optional.of(data)
              : Optional.empty());
    }
    if (store.metadata().sizes(Set.of(headName)).values().stream()
        .allMatch(size -> size.rows() == 0)) {
      segments.remove(headName);
    }
    VerificationUnitsAndGaps coverage =
        VerificationUnitsAndGaps.of(
            version.slices(source),
            (slice, part) -> source.deletedRows(version.snapshot(), slice, part),
            segments,
            new SegmentServerAddressFinder(table.pinot(), table.name())::of);
    // A fingerprint may change while the slices stay, as when Hudi archives older commits.
    if (!coverage.findings().isEmpty() && !head.stamp().matches(version.snapshot())) {
      throw new Refusal(
          "The source's snapshot %s is no longer the one that was mirrored. Sync, then verify again."
              .formatted(head.stamp().snapshotId()));
    }
    List<VerificationTaskPlan> tasks =
        divide(coverage.units(), table.maxTasks(mirror.settings())).stream()
            .map(
                units ->
                    new VerificationTaskPlan(
                        mirror.settings().location().uri(),
                        version.snapshot(),
                        version.stamp(),
                        mirror.schema(),
                        version.recipe(),
                        units,
                        layout))
            .toList();
    return new VerificationPlan(
        new VerificationStartRecord(
            head.stamp().snapshotId(),
            headName,
            tasks.stream().map(VerificationPlan::segmentsIn).toList(),
            coverage.findings()),
        tasks);
  }

  private static SnapshotWithRecipe version(
      LakeTable source, Provenance.Head head, MirrorDefinition mirror) {
    Snapshot snapshot;
    try {
      snapshot = source.at(head.stamp().snapshotId());
    } catch (LakeException e) {
      throw new Refusal(
          "Could not check snapshot %s. %s If the source no longer keeps it, sync and verify again."
              .formatted(head.stamp().snapshotId(), e.getMessage()),
          e);
    }
    Recipe recipe = SnapshotWithRecipe.of(source, snapshot, head.stamp().asOf(), mirror).recipe();
    if (!recipe.hash().equals(head.recipe())) {
      throw new Refusal(
          "The schema, the settings or the source table itself changed since the mirror was"
              + " built. Sync, then verify again.");
    }
    return new SnapshotWithRecipe(snapshot, head.stamp(), recipe, head.layout());
  }

  /** Only the table's config says what the hash in a head stands for. */
  private static SegmentLayout layout(Provenance.Head head, MirrorDefinition mirror) {
    if (head.layout().partitions() == 1) {
      return SegmentLayout.NONE;
    }
    if (!RecordedLayout.of(mirror.layout()).partitioning().equals(head.layout().partitioning())) {
      throw new Refusal(
          "segmentPartitionConfig changed since the mirror was built. Sync, then verify again.");
    }
    return mirror.layout();
  }

  /** Balances the units as builds are balanced, but keeps their order within each task. */
  private static List<List<VerificationUnit>> divide(List<VerificationUnit> units, int maxTasks) {
    List<Integer> positions = IntStream.range(0, units.size()).boxed().toList();
    return TaskBalancer.divide(
            positions, i -> TaskBalancer.cost(units.get(i).slices(), Part.WHOLE), maxTasks)
        .stream()
        .filter(task -> !task.isEmpty())
        .map(task -> task.stream().sorted().map(units::get).toList())
        .toList();
  }

  private static int segmentsIn(VerificationTaskPlan task) {
    return task.checks().stream().mapToInt(unit -> unit.segments().size()).sum();
  }
}
