/**
 * One run of one mirror: settle what the last run left, compare the source with the live segments,
 * and open a swap. Plain code, with Pinot behind interfaces.
 */
@NullMarked
package io.lakesync.core.swap.run;

import org.jspecify.annotations.NullMarked;
