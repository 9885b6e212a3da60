/**
 * A run of a mirror, from Pinot's trigger to an open swap and its tasks. Pinot is behind interfaces
 * here.
 */
@NullMarked
package io.lakesync.core.swap.run;

import org.jspecify.annotations.NullMarked;
