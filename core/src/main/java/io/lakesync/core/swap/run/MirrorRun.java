package io.lakesync.core.swap.run;

import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.plan.Plan;
import io.lakesync.core.plan.SnapshotWithRecipe;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.SwapDriver;
import io.lakesync.core.swap.SwapStore;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.lake.api.LakeTable;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One run of a mirror: finishes what the last run left, compares the source with the table's
 * segments, and opens a swap if they differ.
 *
 * <p>A run relies on nothing from the one before. An interrupted swap is simply planned again, and
 * since its uploads count as existing segments, only what is missing gets built.
 *
 * @param definitionIsCurrent whether the table's config and schema are still those that the run's
 *     definition was made from
 * @param planning makes the plan, with or without a cache
 */
public record MirrorRun(
    SwapStore store,
    SwapDriver driver,
    EarlierSwapsAndRepairsLookup pending,
    BooleanSupplier definitionIsCurrent,
    InstantSource clock,
    Random random,
    Planning planning) {

  /** A call of {@link RunPlanner#plan}. */
  @FunctionalInterface
  public interface Planning {
    Optional<PlanningResult> plan(RunPlanner planner, String swap, SnapshotWithRecipe version);
  }

  /** Runs, and opens the source only if no earlier swap is under way. */
  public RunResult reconcile(
      MirrorDefinition mirror, Supplier<LakeTable> openSource, int maxTasks) {
    return run(mirror, openSource, maxTasks, RunPlanner::chooseVersion);
  }

  /**
   * Runs only to rebuild the masked segments that are due, and so takes a newer snapshot only if it
   * must.
   */
  public RunResult compact(MirrorDefinition mirror, Supplier<LakeTable> openSource, int maxTasks) {
    return run(mirror, openSource, maxTasks, RunPlanner::versionToCompact);
  }

  /** As {@link #compact}, but takes a newer snapshot only once erasure can wait no longer. */
  public RunResult compactWhilePaused(
      MirrorDefinition mirror, Supplier<LakeTable> openSource, int maxTasks) {
    return run(mirror, openSource, maxTasks, RunPlanner::versionToCompactWhilePaused);
  }

  private RunResult run(
      MirrorDefinition mirror,
      Supplier<LakeTable> openSource,
      int maxTasks,
      Function<RunPlanner, SnapshotWithRecipe> choice) {
    // The view is read before the snapshot, so that a slow run cannot take the mirror backwards.
    LineageAndPlacement view = driver.advanceToNextPlan(pending::tasksOf).orElse(null);
    if (view == null) {
      return new RunResult.Busy();
    }
    try (LakeTable source = openSource.get()) {
      RunPlanner planner = new RunPlanner(store, pending, view, mirror, source, clock);
      SnapshotWithRecipe version = choice.apply(planner);
      // The version bears a time, and whoever edited the table before it expects the edit in force.
      if (!definitionIsCurrent.getAsBoolean()) {
        return new RunResult.Busy();
      }
      PlanningResult planned =
          planning
              .plan(planner, SegmentNames.newSwapId(clock.millis(), random), version)
              .orElse(null);
      if (planned == null) {
        return driver.abort(view) ? new RunResult.UpToDate(version.stamp()) : new RunResult.Busy();
      }
      Plan plan = planned.plan();
      List<TaskPlan> tasks = plan.tasks(mirror, maxTasks);
      return driver.open(view, plan)
          ? new RunResult.Opened(
              plan.swap(), tasks, planned.incremental(), planned.unreadSegments())
          : new RunResult.Busy();
    }
  }
}
