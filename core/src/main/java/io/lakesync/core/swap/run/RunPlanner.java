package io.lakesync.core.swap.run;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.plan.CompactionRule;
import io.lakesync.core.plan.DimensionPlanner;
import io.lakesync.core.plan.MaskPlanningInputs;
import io.lakesync.core.plan.Plan;
import io.lakesync.core.plan.SegmentPlanner;
import io.lakesync.core.plan.SnapshotWithRecipe;
import io.lakesync.core.plan.SourceFileProbe;
import io.lakesync.core.plan.UnreadSegments;
import io.lakesync.core.plan.provenance.FileWeights;
import io.lakesync.core.plan.provenance.LiveRowShares;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.SwapStore;
import io.lakesync.core.swap.incremental.CachedSnapshotBuilder;
import io.lakesync.core.swap.incremental.PlanningScope;
import io.lakesync.core.swap.incremental.PlanningScopeNarrower;
import io.lakesync.core.swap.incremental.TablePlanningCache;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Snapshot;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The half of a run that only reads, and so the whole of a dry run. It chooses the snapshot,
 * gathers its slices and the existing segments, and hands them to the {@link SegmentPlanner}.
 *
 * @param view a swap that is open in it counts as interrupted
 */
public record RunPlanner(
    SwapStore store,
    EarlierSwapsAndRepairsLookup pending,
    LineageAndPlacement view,
    MirrorDefinition mirror,
    LakeTable source,
    InstantSource clock) {
  /** The version to mirror next: the pinned one, or that of an interrupted swap, or the latest. */
  public SnapshotWithRecipe chooseVersion() {
    return versionOfInterruptedSwap()
        .orElseGet(
            () -> {
              long asOf = clock.millis();
              return SnapshotWithRecipe.of(source, pinnedOrLatest(), asOf, mirror);
            });
  }

  /**
   * An interrupted swap that has uploaded something keeps its snapshot, unless the mirror is
   * pinned. Otherwise a source that changes faster than it loads could keep a swap from ever
   * finishing.
   */
  public Optional<SnapshotWithRecipe> versionOfInterruptedSwap() {
    return view.lineage()
        .open()
        .filter(this::hasUploadedData)
        .flatMap(swap -> pending.snapshotOf(swap.id()))
        .flatMap(this::versionAgain);
  }

  public Snapshot pinnedOrLatest() {
    return mirror.settings().pinnedSnapshot().map(source::at).orElseGet(source::latest);
  }

  /**
   * The version for a run that nobody has asked for: the one that queries see, if the source still
   * has it. After an interrupted swap it is chosen as for any run, since the files of the one that
   * queries see may be gone, and since a newer one's uploads are worth keeping. Only when time is
   * nearly up does erasure go before a newer version, which may never load.
   */
  SnapshotWithRecipe versionToCompact() {
    return view.head(store)
        .map(Provenance.Head::stamp)
        .filter(shown -> view.lineage().open().map(swap -> givesWay(swap, shown)).orElse(true))
        .flatMap(this::versionAgain)
        .orElseGet(this::chooseVersion);
  }

  /**
   * A paused mirror stays at the version that queries see, even after an interrupted swap. Only
   * when time is nearly up does erasure go before the pause.
   *
   * @throws Refusal if there is still time, and the source cannot give that version
   */
  SnapshotWithRecipe versionToCompactWhilePaused() {
    if (mirror.settings().pinnedSnapshot().isPresent() || isErasureUrgent()) {
      return versionToCompact();
    }
    return view.head(store)
        .map(Provenance.Head::stamp)
        .flatMap(this::versionAgain)
        .orElseThrow(
            () ->
                new Refusal(
                    "The mirror is paused at a snapshot that can no longer be mirrored, so its"
                        + " masked rows cannot be erased. Resume it with lakesync resume, or it"
                        + " takes a newer snapshot when lakesync.eraseWithin is nearly up."));
  }

  private boolean givesWay(Lineage.Swap interrupted, SnapshotStamp shown) {
    return pending
            .snapshotOf(interrupted.id())
            .filter(stamp -> !stamp.snapshotHash().equals(shown.snapshotHash()))
            .isPresent()
        && isErasureUrgent();
  }

  private boolean isErasureUrgent() {
    return store.masks(view.visible()).stream().anyMatch(compaction()::isUrgent);
  }

  private CompactionRule compaction() {
    return new CompactionRule(mirror.settings().eraseWithin(), clock.millis());
  }

  /**
   * The plan for a swap with this id. Empty, with no files listed, if queries see the version and
   * no segment is due to be rebuilt.
   */
  public Optional<PlanningResult> plan(String swap, SnapshotWithRecipe version) {
    return plan(swap, version, Optional.empty());
  }

  /**
   * The same plan. It lists and reads only what has changed if the cache allows that, and leaves
   * the cache ready for the next run.
   */
  public Optional<PlanningResult> plan(
      String swap, SnapshotWithRecipe version, TablePlanningCache cache) {
    return plan(swap, version, Optional.of(cache));
  }

  private Optional<PlanningResult> plan(
      String swap, SnapshotWithRecipe version, Optional<TablePlanningCache> cache) {
    // Read after the version was chosen, so that a sync also carries out every earlier repair.
    Set<String> unusable =
        new HashSet<>(
            SegmentNames.sharingFiles(view.placement().segments(), pending.segmentsToRepair()));
    Stream.concat(view.visible().stream(), view.uploaded().stream())
        .filter(SegmentNames::isMasked)
        .filter(name -> !mirror.masks().on() || view.placement().of(name).allFailed())
        .forEach(unusable::add);
    if (Collections.disjoint(view.visible(), unusable)
        && view.headRecords(version, store)
        && store.masks(view.visible()).stream().noneMatch(compaction()::isDue)
        && view.hasAllMetadata(store)) {
      return Optional.empty();
    }
    OptionalLong quota = store.dimensionQuota();
    if (quota.isPresent()) {
      ExistingDataSegments existing = existing(view, unusable, version);
      Plan plan =
          new DimensionPlanner(swap, version, quota.getAsLong())
              .plan(version.slices(source), existing.segments());
      return Optional.of(new PlanningResult(plan, false, 0));
    }
    return Optional.of(planSegments(swap, version, unusable, cache));
  }

  private PlanningResult planSegments(
      String swap,
      SnapshotWithRecipe version,
      Set<String> unusable,
      Optional<TablePlanningCache> cache) {
    CompactionRule compaction = compaction();
    PlanningScopeNarrower narrower =
        new PlanningScopeNarrower(store, view, mirror, source, unusable, compaction);
    Optional<PlanningScope> narrowed =
        cache.flatMap(TablePlanningCache::get).flatMap(cached -> narrower.narrow(cached, version));
    if (narrowed.isEmpty()) {
      // The listing needs the heap.
      cache.ifPresent(outdated -> outdated.set(Optional.empty()));
    }
    ExistingDataSegments existing =
        existing(narrowed.map(scope -> scope.withoutUnread(view)).orElse(view), unusable, version);
    PlanningScope scope =
        narrowed.orElseGet(() -> PlanningScope.whole(version.slices(source), compaction.now()));
    SegmentPlanner planner =
        new SegmentPlanner(
            swap,
            version,
            mirror.settings().targetSize(),
            SourceFileProbe.of(source, version),
            view.lineage()
                .open()
                .map(open -> pending.overweightFiles(open.id()))
                .orElse(FileWeights.NONE),
            mirror.masks().on()
                ? new MaskPlanningInputs(true, maskable(existing), liveRows(existing), compaction)
                : MaskPlanningInputs.OFF);
    UnreadSegments unread = scope.unread();
    Plan plan = planner.plan(scope.slices(), existing.segments(), unread);
    CachedSnapshotBuilder next =
        new CachedSnapshotBuilder(mirror, source, planner, existing.segments());
    cache.ifPresent(kept -> kept.set(next.build(scope, plan)));
    return new PlanningResult(plan, narrowed.isPresent(), unread.names().size());
  }

  private ExistingDataSegments existing(
      LineageAndPlacement among, Set<String> unusable, SnapshotWithRecipe version) {
    return ExistingDataSegments.read(store, among, mirror.settings().replaceForeignSegments())
        .without(unusable)
        .madeFor(version);
  }

  /**
   * A RESTORE can bring rows back, and so make a segment far larger than planned. In case that is
   * what interrupted a swap, the plan after one counts every file in full.
   */
  private LiveRowShares liveRows(ExistingDataSegments existing) {
    return view.lineage().open().isPresent()
        ? LiveRowShares.ALL
        : LiveRowShares.recordedBy(existing.segments().values());
  }

  /** Leaves out the bases whose masks the interrupted swap could not make, or no server load. */
  private Set<String> maskable(ExistingDataSegments existing) {
    Set<String> failedBases = new HashSet<>();
    view.lineage().open().ifPresent(swap -> failedBases.addAll(pending.unmaskableBases(swap.id())));
    failedBases.addAll(
        SegmentNames.basesOf(
            view.uploaded().stream()
                .filter(name -> view.placement().of(name).allFailed())
                .toList()));
    return existing.withRowMaps().stream()
        .filter(view.visible()::contains)
        .filter(name -> !failedBases.contains(SegmentNames.baseOf(name)))
        .collect(Collectors.toSet());
  }

  /** Empty if the mirror is pinned, or the snapshot can no longer be read as it was. */
  private Optional<SnapshotWithRecipe> versionAgain(SnapshotStamp stamp) {
    if (mirror.settings().pinnedSnapshot().isPresent()) {
      return Optional.empty();
    }
    try {
      return Optional.of(source.at(stamp.snapshotId()))
          .filter(stamp::matches)
          .map(snapshot -> SnapshotWithRecipe.of(source, snapshot, stamp.asOf(), mirror));
    } catch (LakeException | Refusal noLongerReadable) {
      return Optional.empty();
    }
  }

  private boolean hasUploadedData(Lineage.Swap swap) {
    return view.uploaded().stream()
        .filter(segment -> SegmentNames.namedBy(swap.id(), segment))
        .anyMatch(s -> !SegmentNames.isHead(s) && !view.placement().of(s).allFailed());
  }
}
