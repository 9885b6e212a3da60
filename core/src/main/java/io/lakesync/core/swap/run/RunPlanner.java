package io.lakesync.core.swap.run;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.plan.MirrorVersion;
import io.lakesync.core.plan.Plan;
import io.lakesync.core.plan.SegmentPlanner;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.SegmentStore;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Snapshot;
import java.time.InstantSource;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;

/**
 * The half of a run that only reads, and so the whole of a dry run. It chooses the snapshot,
 * gathers its slices and the existing segments, and hands them to the {@link SegmentPlanner}.
 *
 * @param view a swap that is open in it counts as interrupted
 */
public record RunPlanner(
    SegmentStore store,
    SwapAndRepairLookup pending,
    LineageAndPlacement view,
    MirrorDefinition mirror,
    LakeTable source) {
  /** The version to mirror next: that of an interrupted swap, or else the pinned or latest one. */
  public MirrorVersion chooseVersion(InstantSource clock) {
    return versionToResume()
        .orElseGet(
            () -> {
              long asOf = clock.millis();
              Snapshot snapshot =
                  mirror.settings().pinnedSnapshot().map(source::at).orElseGet(source::latest);
              return MirrorVersion.of(snapshot, asOf, mirror);
            });
  }

  /** The plan for a swap with this id. Empty, with no files listed, if queries see the version. */
  public Optional<Plan> plan(String swap, MirrorVersion version) {
    // Read after the version was chosen, so that a sync also carries out every earlier repair.
    Set<String> toRepair = pending.segmentsToRepair();
    if (Collections.disjoint(view.visible(), toRepair) && view.shows(version, store)) {
      return Optional.empty();
    }
    ExistingSegments usable =
        ExistingSegments.read(store, view, mirror.settings().replaceForeignSegments())
            .without(toRepair)
            .madeBy(version.recipe().hash());
    ExistingSegments existing = mirror.partitioning().map(usable::suitedTo).orElse(usable);
    return Optional.of(
        new SegmentPlanner(swap, version, mirror.settings().targetSize(), source::rowGroups)
            .plan(
                version.slices(source),
                existing.segments(),
                mirror.partitioning().map(existing::slicePartitions)));
  }

  /**
   * An interrupted swap that has uploaded something keeps its snapshot. Otherwise a source that
   * changes faster than it loads could keep a swap from ever finishing.
   */
  private Optional<MirrorVersion> versionToResume() {
    SnapshotStamp stamp =
        view.lineage()
            .open()
            .filter(swap -> mirror.settings().pinnedSnapshot().isEmpty())
            .filter(this::hasUploadedData)
            .flatMap(swap -> pending.snapshotOf(swap.id()))
            .orElse(null);
    if (stamp == null) {
      return Optional.empty();
    }
    try {
      return Optional.of(source.at(stamp.snapshotId()))
          .filter(stamp::matches)
          .map(snapshot -> MirrorVersion.of(snapshot, stamp.asOf(), mirror));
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
