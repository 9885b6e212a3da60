package io.lakesync.core.plan;

import io.lakesync.core.Refusal;
import io.lakesync.core.filter.FilteredLakeTable;
import io.lakesync.core.filter.RowFilter;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.columns.FormerNames;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.RecordedFilter;
import io.lakesync.core.mirror.schema.ExcludedColumnsValidator;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.RecordedLayout;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.lake.api.ColumnNameHistory;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.util.ArrayList;
import java.util.List;

/**
 * What queries on a mirror should see: one snapshot of the source, read by one recipe.
 *
 * @param stamp what the head segment records about the snapshot
 * @param layout the table's sort and partitioning, as provenance records them
 */
public record SnapshotWithRecipe(
    Snapshot snapshot, SnapshotStamp stamp, Recipe recipe, RecordedLayout layout) {
  public static final int MAX_SLICES = 1_200_000;

  /** Each partition's segments list every file in ZooKeeper, which this keeps to about 100 MB. */
  private static final int MAX_SLICES_TIMES_PARTITIONS = 2_400_000;

  public static SnapshotWithRecipe of(
      LakeTable source, Snapshot snapshot, long asOf, MirrorDefinition mirror) {
    return of(snapshot, source.nameHistory(snapshot).orElse(ColumnNameHistory.EMPTY), asOf, mirror);
  }

  public static SnapshotWithRecipe of(
      Snapshot snapshot, ColumnNameHistory history, long asOf, MirrorDefinition mirror) {
    FormerNames formerNames = FormerNames.of(history, snapshot.columns());
    SnapshotStamp stamp = SnapshotStamp.of(snapshot, asOf);
    MirrorSettings settings = mirror.settings();
    RecordedFilter selection =
        settings
            .filter()
            .map(
                sql -> new RowFilter(sql, snapshot.columns(), formerNames, stamp.day()).selection())
            .orElse(RecordedFilter.ALL);
    Recipe recipe =
        Recipe.of(snapshot, mirror.resolver(snapshot, formerNames), mirror.time(), selection);
    ExcludedColumnsValidator.validate(mirror, snapshot.columns(), history, recipe);
    return new SnapshotWithRecipe(snapshot, stamp, recipe, RecordedLayout.of(mirror.layout()));
  }

  /** Lists the slices that the mirror is to hold, which leaves out those that its filter skips. */
  public List<Slice> slices(LakeTable source) {
    List<Slice> slices = new ArrayList<>();
    FilteredLakeTable.of(source, snapshot, recipe, stamp)
        .slices(
            snapshot,
            slice -> {
              requireWithinLimit(slices.size() + 1L);
              slices.add(slice);
            });
    return slices;
  }

  /** Refuses a source that has too many slices. */
  public void requireWithinLimit(long slices) {
    if (slices > MAX_SLICES) {
      throw new Refusal(
          "The source has over %s files, which is the limit. Compact it.".formatted(MAX_SLICES));
    }
    if (slices * layout.partitions() > MAX_SLICES_TIMES_PARTITIONS) {
      throw new Refusal(
          "The source has over %s files, which is the limit with %s partitions. Compact it, or lower numPartitions."
              .formatted(MAX_SLICES_TIMES_PARTITIONS / layout.partitions(), layout.partitions()));
    }
  }

  /** Whether this head records the same snapshot, recipe, layout and filter date. */
  public boolean isRecordedBy(Provenance.Head head) {
    return head.stamp().matches(snapshot)
        && head.recipe().equals(recipe.hash())
        && head.layout().equals(layout)
        && (!recipe.selection().dated() || head.stamp().day().equals(stamp.day()));
  }
}
