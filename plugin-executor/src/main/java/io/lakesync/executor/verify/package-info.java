/** Compares the rows of segments with their source's, by digests that take constant memory. */
@NullMarked
package io.lakesync.executor.verify;

import org.jspecify.annotations.NullMarked;
