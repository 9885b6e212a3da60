/**
 * The freshness benchmark's baseline: a minimal Pinot task that only swaps in a prebuilt segment.
 */
@NullMarked
package org.apache.pinot.plugin.minion.tasks.bare;

import org.jspecify.annotations.NullMarked;
