package io.lakesync.generator.run;

import io.lakesync.common.columns.Recipe;
import io.lakesync.common.provenance.Goal;
import io.lakesync.common.swap.MirrorStore;
import io.lakesync.common.swap.View;
import io.lakesync.lake.api.Snapshot;

/** What a run is to make the mirror show. */
public record Target(Snapshot snapshot, Goal goal, Recipe recipe) {
  public static Target of(Snapshot snapshot, long asOf, Mirror mirror) {
    return new Target(
        snapshot,
        Goal.of(snapshot, asOf),
        Recipe.of(snapshot, mirror.columns(), mirror.settings().columnSources(), mirror.time()));
  }

  /** Whether queries see exactly this, so that a run has nothing to do. */
  public boolean isShownWhole(View view, MirrorStore store) {
    return view.wholeHead(store)
            .filter(head -> head.goal().matches(snapshot))
            .filter(head -> head.recipe().equals(recipe.hash()))
            .isPresent()
        && store.recordedSegments().containsAll(view.visible());
  }
}
