package io.lakesync.generator.status;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.plan.Plan;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.TableView;
import io.lakesync.core.swap.run.Draft;
import io.lakesync.core.swap.run.Proposal;
import io.lakesync.core.swap.run.SwapPlanner;
import io.lakesync.core.wire.status.DryRun;
import io.lakesync.generator.pinot.HelixSegmentStore;
import io.lakesync.generator.table.ConfiguredMirror;
import io.lakesync.generator.table.MirroredTable;
import io.lakesync.lake.api.Slice;
import io.lakesync.pinot.table.BuilderChoice;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.pinot.spi.config.table.TableConfig;

/** Takes a run as far as it goes before it writes, and describes the result as a {@link DryRun}. */
public final class DryRunner {
  private static final SingleFlight<DryRun> PLANS = new SingleFlight<>(Duration.ofMinutes(30));

  private final MirroredTable table;
  private final TableView view;

  private DryRunner(MirroredTable table, TableView view) {
    this.table = table;
    this.view = view;
  }

  /** Fails as the run would, with a {@link Refusal} that is safe to show. */
  public static CompletableFuture<DryRun> of(ConfiguredMirror mirror) {
    DryRunner rehearsal = new DryRunner(mirror.table(), mirror.table().store().peek());
    return PLANS.join(mirror, rehearsal.view.visible(), () -> rehearsal.rehearse(mirror));
  }

  private DryRun rehearse(ConfiguredMirror configured) {
    SwapPlanner drafter =
        new SwapPlanner(table.store(), table.dispatch(configured.type()), InstantSource.system());
    return configured.withSource(
        (mirror, source) ->
            describe(drafter.draft(view, source, mirror), mirror, configured.config()));
  }

  private DryRun describe(Draft draft, MirrorDefinition mirror, TableConfig config) {
    HelixSegmentStore store = table.store();
    Map<String, HelixSegmentStore.Size> sizes = store.sizes(view.placement().segments());
    int tasks = 0;
    DryRun.Builds build = new DryRun.Builds(0, 0, 0);
    DryRun.Segments drop = segments(List.of(), sizes);
    DryRun.Segments keep = segments(view.visible(), sizes);
    long growth = 0;
    if (draft instanceof Draft.Change change) {
      int maxTasks = table.maxTasks(mirror.settings());
      Proposal proposal = Proposal.of("dry", view.visible(), change, mirror, maxTasks);
      tasks = proposal.shares().size();
      build = builds(change.plan().builds());
      drop = segments(proposal.drops(), sizes);
      keep = segments(change.plan().keep(), sizes);
      growth = estimate(change, build, drop, keep);
    }
    long now = HelixSegmentStore.Size.total(sizes.values()).bytes();
    BuilderChoice builder = BuilderChoice.of(draft.target().recipe()).under(config);
    return new DryRun(
        table.rawName(),
        view.head(store).map(head -> head.goal().snapshotId()).orElse(null),
        draft.target().snapshot().id(),
        MirrorState.progress(view, table.ledger()).orElse(null),
        tasks,
        build,
        drop,
        keep,
        new DryRun.Disk(now, now + growth),
        new DryRun.Builder(builder.name(), builder.reason()));
  }

  /**
   * The packed size of the new segments. Kept ones show how source bytes turn into packed bytes.
   * Without any, the new are taken to be as large as their source, or as those that they replace.
   */
  private static long estimate(
      Draft.Change change, DryRun.Builds build, DryRun.Segments drop, DryRun.Segments keep) {
    if (build.segments() == 0) {
      return 0;
    }
    long keptSource = change.slices().stream().mapToLong(Slice::bytes).sum() - build.sourceBytes();
    return keep.rows() > 0 && keptSource > 0
        ? Math.round((double) keep.bytes() / keptSource * build.sourceBytes())
        : Math.max(build.sourceBytes(), drop.bytes());
  }

  private static DryRun.Builds builds(List<Plan.Build> builds) {
    return new DryRun.Builds(
        builds.size(),
        (int) builds.stream().flatMap(b -> b.slices().stream()).map(Slice::id).distinct().count(),
        builds.stream().mapToLong(Plan.Build::bytes).sum());
  }

  private static DryRun.Segments segments(
      Collection<String> names, Map<String, HelixSegmentStore.Size> sizes) {
    List<String> data = names.stream().filter(name -> !SegmentNames.isHead(name)).sorted().toList();
    HelixSegmentStore.Size total =
        HelixSegmentStore.Size.total(
            data.stream().filter(sizes::containsKey).map(sizes::get).toList());
    return new DryRun.Segments(data, total.rows(), total.bytes());
  }
}
