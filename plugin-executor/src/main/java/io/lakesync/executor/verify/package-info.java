/** Verifies segments against their source, by comparing digests that take constant memory. */
@NullMarked
package io.lakesync.executor.verify;

import org.jspecify.annotations.NullMarked;
