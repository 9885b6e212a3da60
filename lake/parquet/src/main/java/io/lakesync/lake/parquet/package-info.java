/**
 * Reads Parquet files as batches of columns, a page of each at a time. It keeps dictionary
 * encoding, and gives the same values as Spark.
 */
@NullMarked
package io.lakesync.lake.parquet;

import org.jspecify.annotations.NullMarked;
