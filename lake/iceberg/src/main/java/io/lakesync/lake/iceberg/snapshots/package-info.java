/**
 * Finds snapshots, branches and tags in a table's metadata, and records what reading a snapshot
 * needs.
 */
@NullMarked
package io.lakesync.lake.iceberg.snapshots;

import org.jspecify.annotations.NullMarked;
