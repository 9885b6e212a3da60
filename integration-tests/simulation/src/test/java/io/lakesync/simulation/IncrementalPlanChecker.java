package io.lakesync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.plan.SnapshotWithRecipe;
import io.lakesync.core.swap.incremental.PlanningCache;
import io.lakesync.core.swap.incremental.TablePlanningCache;
import io.lakesync.core.swap.run.MirrorRun;
import io.lakesync.core.swap.run.PlanningResult;
import io.lakesync.core.swap.run.RunPlanner;
import java.util.Optional;
import java.util.function.Consumer;

/** Plans with one controller's cache, and first checks that the plan is the same without it. */
final class IncrementalPlanChecker implements MirrorRun.Planning {
  /** Plans for which no files were listed. */
  int incrementalPlans;

  /** Those of them that also kept a segment without asking the planner about it. */
  int plansWithUnreadSegments;

  private final Consumer<Runnable> whileNothingElseHappens;
  private final TablePlanningCache cache;

  IncrementalPlanChecker(Consumer<Runnable> whileNothingElseHappens) {
    this.whileNothingElseHappens = whileNothingElseHappens;
    this.cache = newCache();
  }

  @Override
  public Optional<PlanningResult> plan(
      RunPlanner planner, String swap, SnapshotWithRecipe version) {
    if (cache.get().isPresent()) {
      whileNothingElseHappens.accept(() -> compare(planner, swap, version));
    }
    return planner.plan(swap, version, cache);
  }

  private void compare(RunPlanner planner, String swap, SnapshotWithRecipe version) {
    TablePlanningCache copy = newCache();
    copy.set(cache.get());
    PlanningResult result = planner.plan(swap, version, copy).orElse(null);
    if (result != null && result.incremental()) {
      assertThat(planner.plan(swap, version).map(PlanningResult::plan))
          .as("the full plan, beside the incremental one")
          .contains(result.plan());
      incrementalPlans++;
      plansWithUnreadSegments += result.unreadSegments() > 0 ? 1 : 0;
    }
  }

  private static TablePlanningCache newCache() {
    return new PlanningCache(Long.MAX_VALUE).of("table");
  }
}
