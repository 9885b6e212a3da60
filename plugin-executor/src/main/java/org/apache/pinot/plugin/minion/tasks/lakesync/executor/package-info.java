/** The factories of executors and observers, in a package that Pinot scans. */
@NullMarked
package org.apache.pinot.plugin.minion.tasks.lakesync.executor;

import org.jspecify.annotations.NullMarked;
