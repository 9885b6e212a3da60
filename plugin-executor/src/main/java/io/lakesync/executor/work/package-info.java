/** Spreads a task's work over the minion's cores, within a share of its heap. */
@NullMarked
package io.lakesync.executor.work;

import org.jspecify.annotations.NullMarked;
