/**
 * Fetches the bytes of a Parquet file with range requests, ahead of the reader and in bounded
 * memory.
 */
@NullMarked
package io.lakesync.lake.parquet.fetching;

import org.jspecify.annotations.NullMarked;
