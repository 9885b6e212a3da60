/**
 * Reads the transaction log: the files of a version, its protocol and metadata, and its data files
 * with their statistics and deletion vectors.
 */
@NullMarked
package io.lakesync.lake.delta.log;

import org.jspecify.annotations.NullMarked;
