/**
 * Merges the log records of a merge-on-read table with its base rows, by a built-in merge mode or a
 * payload class.
 */
@NullMarked
package io.lakesync.lake.hudi.merging;

import org.jspecify.annotations.NullMarked;
