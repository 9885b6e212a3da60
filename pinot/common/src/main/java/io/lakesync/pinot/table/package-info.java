/** Reads a Pinot table's config, and reaches its folder in the deep store. */
@NullMarked
package io.lakesync.pinot.table;

import org.jspecify.annotations.NullMarked;
