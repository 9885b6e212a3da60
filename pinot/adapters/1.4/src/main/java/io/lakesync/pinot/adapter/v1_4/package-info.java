/** The adapter for Pinot 1.4. */
@NullMarked
package io.lakesync.pinot.adapter.v1_4;

import org.jspecify.annotations.NullMarked;
