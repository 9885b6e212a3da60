/** Runs a task's work in parallel, within limits on the minion's cores and heap. */
@NullMarked
package io.lakesync.executor.work;

import org.jspecify.annotations.NullMarked;
