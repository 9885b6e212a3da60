package io.lakesync.core.swap.run;

import io.lakesync.core.plan.Plan;

/**
 * A run's plan, and how it was made.
 *
 * @param incremental whether it came from the cache and the log's tail, with no files listed
 * @param unreadSegments how many segments it keeps without having read their provenance
 */
public record PlanningResult(Plan plan, boolean incremental, int unreadSegments) {}
