/**
 * Finds a table's current metadata, by path or through a catalog, and the storage that its files
 * are in.
 */
@NullMarked
package io.lakesync.lake.iceberg.source;

import org.jspecify.annotations.NullMarked;
