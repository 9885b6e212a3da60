package io.lakesync.generator.status;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.IneffectiveTuningFinder;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.plan.FullRebuildExplainer;
import io.lakesync.core.plan.Plan;
import io.lakesync.core.plan.SnapshotWithRecipe;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.run.EarlierSwapsAndRepairsLookup;
import io.lakesync.core.swap.run.PlanningResult;
import io.lakesync.core.swap.run.RunPlanner;
import io.lakesync.core.wire.MaskedSegmentSpec;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.core.wire.status.DryRun;
import io.lakesync.generator.pinot.HelixSwapStore;
import io.lakesync.generator.pinot.SegmentRowsAndBytes;
import io.lakesync.generator.schema.PinotSchemaUpdater;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.generator.table.TableWithTaskEntry;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.pinot.PinotJson;
import io.lakesync.pinot.table.SegmentBuilderChoice;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.apache.pinot.spi.config.table.TableConfig;

/**
 * Answers {@code lakesync plan}: takes a run as far as it goes without writing, and describes the
 * result as a {@link DryRun}.
 */
public final class DryRunner {
  private static final SharedBackgroundSourceReads<DryRun> PLANS =
      new SharedBackgroundSourceReads<>(Duration.ofMinutes(30));

  private final ControllerTableHandle table;
  private final LineageAndPlacement view;

  private DryRunner(ControllerTableHandle table, LineageAndPlacement view) {
    this.table = table;
    this.view = view;
  }

  /** Fails as the run would, with a {@link Refusal} that is safe to show. */
  public static CompletableFuture<DryRun> of(TableWithTaskEntry mirror) {
    DryRunner runner = new DryRunner(mirror.table(), mirror.table().store().readOnlyView());
    return PLANS.join(mirror, runner.view.visible(), () -> runner.run(mirror));
  }

  private DryRun run(TableWithTaskEntry configured) {
    return configured.withSource(
        (saved, source) ->
            planner(configured, saved, source)
                .versionOfInterruptedSwap()
                .map(version -> plan(configured, saved, source, version))
                .orElseGet(() -> planAfterFollowingSchema(configured, saved, source)));
  }

  private DryRun planAfterFollowingSchema(
      TableWithTaskEntry configured, MirrorDefinition saved, LakeTable source) {
    long asOf = System.currentTimeMillis();
    Snapshot wanted = planner(configured, saved, source).pinnedOrLatest();
    PinotSchemaUpdater schema = new PinotSchemaUpdater(configured, saved, source, wanted);
    MirrorDefinition next = schema.definitionForNextRun();
    return plan(configured, next, source, schema.resolve(next, asOf));
  }

  private DryRun plan(
      TableWithTaskEntry configured,
      MirrorDefinition mirror,
      LakeTable source,
      SnapshotWithRecipe version) {
    Optional<Plan> plan =
        planner(configured, mirror, source).plan("dry", version).map(PlanningResult::plan);
    return describe(version, plan, mirror, configured.config());
  }

  private RunPlanner planner(
      TableWithTaskEntry configured, MirrorDefinition mirror, LakeTable source) {
    EarlierSwapsAndRepairsLookup pending = table.swapsAndRepairs(configured.type());
    return new RunPlanner(table.store(), pending, view, mirror, source, InstantSource.system());
  }

  private DryRun describe(
      SnapshotWithRecipe version,
      Optional<Plan> plan,
      MirrorDefinition mirror,
      TableConfig config) {
    HelixSwapStore store = table.store();
    Map<String, SegmentRowsAndBytes> sizes =
        store.metadata().sizes(withBases(view.placement().segments()));
    DryRun.Builds build = builds(plan.map(Plan::builds).orElse(List.of()));
    Set<String> toMask =
        plan.stream()
            .flatMap(p -> p.masks().stream())
            .map(MaskedSegmentSpec::replaces)
            .collect(Collectors.toSet());
    DryRun.Segments mask = segments(toMask, sizes);
    DryRun.Segments drop =
        segments(
            plan.stream()
                .flatMap(p -> p.drops(view.visible()).stream())
                .filter(name -> !toMask.contains(name))
                .toList(),
            sizes);
    DryRun.Segments keep = segments(plan.map(Plan::keep).orElse(view.visible()), sizes);
    long now = SegmentRowsAndBytes.total(sizes.values()).bytes();
    SegmentRowsAndBytes staying =
        new SegmentRowsAndBytes(keep.rows() + mask.rows(), keep.bytes() + mask.bytes());
    long growth = plan.map(p -> estimateNewBytes(p, build, drop, staying)).orElse(0L);
    SegmentBuilderChoice builder = SegmentBuilderChoice.of(config);
    Optional<Provenance.Head> head = view.head(store);
    return new DryRun(
        table.rawName(),
        head.map(shown -> shown.stamp().snapshotId()).orElse(null),
        version.snapshot().id(),
        StoredMirrorState.progress(view, table.zkState()).orElse(null),
        plan.map(p -> p.tasks(mirror, table.maxTasks(mirror.settings())).size()).orElse(0),
        build,
        mask,
        drop,
        keep,
        new DryRun.Disk(now, now + growth),
        new DryRun.Builder(builder.name(), builder.reason()),
        mirror.masks(),
        head.map(shown -> FullRebuildExplainer.reasons(shown, version, mirror.layout()))
            .orElse(List.of()),
        IneffectiveTuningFinder.find(
            PinotJson.parseObject(config.toJsonString()), mirror.columns()));
  }

  /**
   * The size of the new segments in the deep store. The kept and masked segments show how many
   * bytes there a byte of the source takes. If there are none, the new ones are taken to be as
   * large as their source files, or as the segments that they replace.
   */
  private static long estimateNewBytes(
      Plan plan, DryRun.Builds build, DryRun.Segments drop, SegmentRowsAndBytes staying) {
    if (build.segments() == 0) {
      return 0;
    }
    long stayingSource = plan.sourceBytes() - build.sourceBytes();
    return staying.rows() > 0 && stayingSource > 0
        ? Math.round((double) staying.bytes() / stayingSource * build.sourceBytes())
        : Math.max(build.sourceBytes(), drop.bytes());
  }

  private static DryRun.Builds builds(List<SegmentSpec> builds) {
    return new DryRun.Builds(
        builds.stream().mapToInt(spec -> spec.names().size()).sum(),
        (int) builds.stream().flatMap(b -> b.slices().stream()).map(Slice::id).distinct().count(),
        builds.stream().mapToLong(SegmentSpec::sourceBytes).sum());
  }

  static DryRun.Segments segments(
      Collection<String> names, Map<String, SegmentRowsAndBytes> sizes) {
    List<String> data = names.stream().filter(name -> !SegmentNames.isHead(name)).sorted().toList();
    return new DryRun.Segments(
        data, total(data, sizes).rows(), total(withBases(data), sizes).bytes());
  }

  private static SegmentRowsAndBytes total(
      Collection<String> names, Map<String, SegmentRowsAndBytes> sizes) {
    return SegmentRowsAndBytes.total(
        names.stream().filter(sizes::containsKey).map(sizes::get).toList());
  }

  /** A base takes space in the deep store even after it has left the ideal state. */
  private static Set<String> withBases(Collection<String> segments) {
    Set<String> all = new HashSet<>(segments);
    all.addAll(SegmentNames.basesOf(segments));
    return all;
  }
}
