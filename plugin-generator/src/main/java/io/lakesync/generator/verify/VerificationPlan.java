package io.lakesync.generator.verify;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.plan.MirrorVersion;
import io.lakesync.core.plan.Plan;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.swap.TableView;
import io.lakesync.core.swap.run.SwapPlanner;
import io.lakesync.core.wire.verify.VerificationHeader;
import io.lakesync.core.wire.verify.VerificationTaskPlan;
import io.lakesync.core.wire.verify.VerificationUnit;
import io.lakesync.generator.pinot.HelixSegmentStore;
import io.lakesync.generator.pinot.SegmentServers;
import io.lakesync.generator.table.MirroredTable;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Snapshot;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** A verification that is planned, and not yet stored. */
record VerificationPlan(VerificationHeader verification, List<VerificationTaskPlan> shares) {

  /**
   * Sets the segments that queries see against the snapshot that their head names.
   *
   * @throws Refusal if there is nothing to compare them with
   */
  static VerificationPlan of(MirroredTable table, MirrorDefinition mirror, LakeTable source) {
    HelixSegmentStore store = table.store();
    TableView view = store.peek();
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
    MirrorVersion target = target(source, head, mirror);

    SortedMap<String, Optional<Provenance.Data>> segments = new TreeMap<>();
    for (String name : view.visible()) {
      segments.put(
          name,
          provenance.get(name) instanceof Provenance.Data data
                  && data.recipe().equals(head.recipe())
              ? Optional.of(data)
              : Optional.empty());
    }
    if (store.sizes(Set.of(headName)).values().stream().allMatch(size -> size.rows() == 0)) {
      segments.remove(headName);
    }
    Coverage coverage =
        Coverage.of(
            SwapPlanner.slices(source, target),
            segments,
            new SegmentServers(table.pinot(), table.name())::of);
    // A fingerprint may change while the slices stay, as when Hudi archives older commits.
    if (!coverage.findings().isEmpty() && !head.goal().matches(target.snapshot())) {
      throw new Refusal(
          "The source's snapshot %s is no longer the one that was mirrored. Sync, then verify again."
              .formatted(head.goal().snapshotId()));
    }
    List<VerificationTaskPlan> shares =
        deal(coverage.checks(), table.maxTasks(mirror.settings())).stream()
            .map(
                checks ->
                    new VerificationTaskPlan(
                        mirror.settings().location().uri(),
                        target.snapshot(),
                        target.goal(),
                        mirror.schema(),
                        target.recipe(),
                        checks))
            .toList();
    return new VerificationPlan(
        new VerificationHeader(
            head.goal().snapshotId(),
            headName,
            shares.stream().map(VerificationPlan::segmentsIn).toList(),
            coverage.findings()),
        shares);
  }

  private static MirrorVersion target(
      LakeTable source, Provenance.Head head, MirrorDefinition mirror) {
    Snapshot snapshot;
    try {
      snapshot = source.at(head.goal().snapshotId());
    } catch (LakeException e) {
      throw new Refusal(
          "Could not check snapshot %s. %s If the source no longer keeps it, sync and verify again."
              .formatted(head.goal().snapshotId(), e.getMessage()),
          e);
    }
    Recipe recipe = MirrorVersion.of(snapshot, head.goal().asOf(), mirror).recipe();
    if (!recipe.hash().equals(head.recipe())) {
      throw new Refusal(
          "The schema, the settings or the source table itself changed since the mirror was"
              + " built. Sync, then verify again.");
    }
    return new MirrorVersion(snapshot, head.goal(), recipe, head.partitioning());
  }

  /** Balances the checks as builds are, and keeps their order within a share. */
  private static List<List<VerificationUnit>> deal(List<VerificationUnit> checks, int maxTasks) {
    Map<Plan.Build, Integer> positions = new LinkedHashMap<>();
    checks.forEach(c -> positions.put(new Plan.Build(c.slices(), Part.WHOLE), positions.size()));
    return new Plan(Set.of(), List.copyOf(positions.keySet()))
        .shares(maxTasks).stream()
            .filter(builds -> !builds.isEmpty())
            .map(builds -> builds.stream().map(positions::get).sorted().map(checks::get).toList())
            .toList();
  }

  private static int segmentsIn(VerificationTaskPlan share) {
    return share.checks().stream().mapToInt(check -> check.segments().size()).sum();
  }
}
