/**
 * The planner: a pure function from a snapshot's slices and the segments at hand to the segments to
 * keep and to build.
 */
@NullMarked
package io.lakesync.core.plan;

import org.jspecify.annotations.NullMarked;
