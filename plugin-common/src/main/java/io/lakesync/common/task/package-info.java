/**
 * How work reaches a minion, and how its failure comes back: the task's config, and the ledger that
 * holds its share of a plan.
 */
@NullMarked
package io.lakesync.common.task;

import org.jspecify.annotations.NullMarked;
