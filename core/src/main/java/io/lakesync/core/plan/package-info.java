/**
 * The planner: a pure function from a snapshot's slices and the existing segments to the segments
 * to keep and to build.
 */
@NullMarked
package io.lakesync.core.plan;

import org.jspecify.annotations.NullMarked;
