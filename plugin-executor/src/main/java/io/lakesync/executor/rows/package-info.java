/** Routes converted rows to their partitions, and keeps them on disk until each is built. */
@NullMarked
package io.lakesync.executor.rows;

import org.jspecify.annotations.NullMarked;
