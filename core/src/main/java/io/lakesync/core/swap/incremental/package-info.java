/**
 * Lets a run plan in time with the source's change. A cache keeps the last snapshot's slices, with
 * the segments that hold them, so that the planner gets only those that the change can affect.
 */
package io.lakesync.core.swap.incremental;
