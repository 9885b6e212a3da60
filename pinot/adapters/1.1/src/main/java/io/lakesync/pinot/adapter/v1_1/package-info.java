/** The adapters for Pinot 1.0, 1.1 and 1.2. */
@NullMarked
package io.lakesync.pinot.adapter.v1_1;

import org.jspecify.annotations.NullMarked;
