/** Checks, renames and fetches the one segment of a dimension table. */
@NullMarked
package io.lakesync.executor.dimension;

import org.jspecify.annotations.NullMarked;
