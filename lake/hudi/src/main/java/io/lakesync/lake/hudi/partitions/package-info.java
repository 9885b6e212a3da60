/** Gets the values and bounds of partition columns from partition paths, as Spark does. */
@NullMarked
package io.lakesync.lake.hudi.partitions;

import org.jspecify.annotations.NullMarked;
