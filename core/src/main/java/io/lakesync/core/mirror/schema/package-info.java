/**
 * Derives the columns of a Pinot schema from a source table's columns, and keeps the excluded ones
 * out of it.
 */
@NullMarked
package io.lakesync.core.mirror.schema;

import org.jspecify.annotations.NullMarked;
