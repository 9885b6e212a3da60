package io.lakesync.core.plan;

import io.lakesync.core.filter.FilteredLakeTable;
import io.lakesync.core.filter.RowFilter;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.SegmentPartitioning;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.RecipeFilter;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.swap.SegmentStore;
import io.lakesync.core.swap.TableView;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Snapshot;

/**
 * What a run is to make the mirror show.
 *
 * @param partitioning the hash of the table's, as provenance records it
 */
public record MirrorVersion(
    Snapshot snapshot, SnapshotStamp goal, Recipe recipe, String partitioning) {
  public static MirrorVersion of(Snapshot snapshot, long asOf, MirrorDefinition mirror) {
    SnapshotStamp goal = SnapshotStamp.of(snapshot, asOf);
    MirrorSettings settings = mirror.settings();
    RecipeFilter selection =
        settings
            .filter()
            .map(sql -> new RowFilter(sql, snapshot.columns(), goal.day()).selection())
            .orElse(RecipeFilter.ALL);
    return new MirrorVersion(
        snapshot,
        goal,
        Recipe.of(
            snapshot,
            mirror.columns(),
            settings.columnSources(),
            mirror.time(),
            mirror.ingestion(),
            selection),
        SegmentPartitioning.hash(mirror.partitioning()));
  }

  /** The source with only the slices and the rows that the mirror is to have. */
  public LakeTable filtered(LakeTable table) {
    return FilteredLakeTable.of(table, snapshot, recipe, goal);
  }

  /** Whether queries see exactly this, so that a run has nothing to do. */
  public boolean isShownWhole(TableView view, SegmentStore store) {
    return view.wholeHead(store)
            .filter(head -> head.goal().matches(snapshot))
            .filter(head -> head.recipe().equals(recipe.hash()))
            .filter(head -> head.partitioning().equals(partitioning))
            .filter(head -> !recipe.selection().dated() || head.goal().day().equals(goal.day()))
            .isPresent()
        && store.recordedSegments().containsAll(view.visible());
  }
}
