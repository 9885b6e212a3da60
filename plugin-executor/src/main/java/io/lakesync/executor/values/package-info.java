/** Converts source values to the values that Pinot stores, and applies ingestion transforms. */
@NullMarked
package io.lakesync.executor.values;

import org.jspecify.annotations.NullMarked;
