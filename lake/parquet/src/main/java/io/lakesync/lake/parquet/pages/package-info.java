/**
 * Finds and decompresses the pages of a column chunk, and decodes their levels and values in
 * blocks.
 */
@NullMarked
package io.lakesync.lake.parquet.pages;

import org.jspecify.annotations.NullMarked;
