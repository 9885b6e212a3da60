/** Derives the columns of a Pinot schema from a source table's columns. */
@NullMarked
package io.lakesync.core.mirror.schema;

import org.jspecify.annotations.NullMarked;
