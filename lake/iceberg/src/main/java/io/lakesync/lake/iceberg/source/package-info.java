/**
 * Finds a table's current metadata, by path or through a catalog, and the storage that holds its
 * files.
 */
@NullMarked
package io.lakesync.lake.iceberg.source;

import org.jspecify.annotations.NullMarked;
