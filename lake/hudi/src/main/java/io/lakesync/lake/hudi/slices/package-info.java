/** Finds the file slices of a snapshot, from the folders, the metadata table and the timeline. */
@NullMarked
package io.lakesync.lake.hudi.slices;

import org.jspecify.annotations.NullMarked;
