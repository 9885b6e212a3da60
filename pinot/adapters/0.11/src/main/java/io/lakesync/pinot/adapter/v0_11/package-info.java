/** The adapter for Pinot 0.11. */
@NullMarked
package io.lakesync.pinot.adapter.v0_11;

import org.jspecify.annotations.NullMarked;
