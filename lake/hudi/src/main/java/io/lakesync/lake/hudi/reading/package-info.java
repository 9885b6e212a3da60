/**
 * Reads a file slice: opens its files, converts their rows to the snapshot's schema and merges
 * them.
 */
@NullMarked
package io.lakesync.lake.hudi.reading;

import org.jspecify.annotations.NullMarked;
