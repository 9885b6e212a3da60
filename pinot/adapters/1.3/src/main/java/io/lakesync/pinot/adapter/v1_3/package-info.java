/** The adapter for Pinot 1.3. */
@NullMarked
package io.lakesync.pinot.adapter.v1_3;

import org.jspecify.annotations.NullMarked;
