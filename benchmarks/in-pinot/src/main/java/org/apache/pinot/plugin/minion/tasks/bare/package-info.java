/** The least that a Pinot task can do to swap in a segment, as a yardstick for freshness. */
@NullMarked
package org.apache.pinot.plugin.minion.tasks.bare;

import org.jspecify.annotations.NullMarked;
