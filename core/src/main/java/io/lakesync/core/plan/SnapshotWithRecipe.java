package io.lakesync.core.plan;

import io.lakesync.core.Refusal;
import io.lakesync.core.filter.FilteredLakeTable;
import io.lakesync.core.filter.RowFilter;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.SegmentPartitioning;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.RecordedFilter;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.util.ArrayList;
import java.util.List;

/**
 * What queries on a mirror should see: one snapshot of the source, read by one recipe.
 *
 * @param stamp what the head segment records about the snapshot
 * @param partitioning the hash of the table's partitioning, as provenance records it
 */
public record SnapshotWithRecipe(
    Snapshot snapshot, SnapshotStamp stamp, Recipe recipe, String partitioning) {
  public static final int MAX_SLICES = 1_000_000;

  public static SnapshotWithRecipe of(Snapshot snapshot, long asOf, MirrorDefinition mirror) {
    SnapshotStamp stamp = SnapshotStamp.of(snapshot, asOf);
    MirrorSettings settings = mirror.settings();
    RecordedFilter selection =
        settings
            .filter()
            .map(sql -> new RowFilter(sql, snapshot.columns(), stamp.day()).selection())
            .orElse(RecordedFilter.ALL);
    return new SnapshotWithRecipe(
        snapshot,
        stamp,
        Recipe.of(
            snapshot,
            mirror.columns(),
            settings.columnSources(),
            mirror.time(),
            mirror.ingestion(),
            selection),
        SegmentPartitioning.hash(mirror.partitioning()));
  }

  /** Lists the slices that the mirror is to hold, which leaves out those that its filter skips. */
  public List<Slice> slices(LakeTable source) {
    List<Slice> slices = new ArrayList<>();
    FilteredLakeTable.of(source, snapshot, recipe, stamp)
        .slices(
            snapshot,
            slice -> {
              if (slices.size() == MAX_SLICES) {
                throw new Refusal(
                    "The source has over %s files, which is the limit. Compact it."
                        .formatted(MAX_SLICES));
              }
              slices.add(slice);
            });
    return slices;
  }

  /** Whether this head records the same snapshot, recipe, partitioning and filter date. */
  public boolean isRecordedBy(Provenance.Head head) {
    return head.stamp().matches(snapshot)
        && head.recipe().equals(recipe.hash())
        && head.partitioning().equals(partitioning)
        && (!recipe.selection().dated() || head.stamp().day().equals(stamp.day()));
  }
}
