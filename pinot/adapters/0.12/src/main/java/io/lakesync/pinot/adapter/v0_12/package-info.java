/** The adapter for Pinot 0.12. */
@NullMarked
package io.lakesync.pinot.adapter.v0_12;

import org.jspecify.annotations.NullMarked;
