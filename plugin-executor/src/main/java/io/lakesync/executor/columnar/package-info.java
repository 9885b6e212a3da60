/**
 * Builds segments column by column. Batches are first spooled to disk as entries and codes; then
 * each column is sorted into a dictionary and written in Pinot's layout.
 */
@NullMarked
package io.lakesync.executor.columnar;

import org.jspecify.annotations.NullMarked;
