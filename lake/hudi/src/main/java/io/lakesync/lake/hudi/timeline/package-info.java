/**
 * Reads Hudi's active and archived timelines: which writes belong to a snapshot, and what each one
 * recorded.
 */
@NullMarked
package io.lakesync.lake.hudi.timeline;

import org.jspecify.annotations.NullMarked;
