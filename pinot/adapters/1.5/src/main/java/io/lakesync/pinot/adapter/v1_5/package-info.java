/** The adapters for Pinot 1.5 and 1.6. */
@NullMarked
package io.lakesync.pinot.adapter.v1_5;

import org.jspecify.annotations.NullMarked;
