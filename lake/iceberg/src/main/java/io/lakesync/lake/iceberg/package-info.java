/**
 * Apache Iceberg tables as snapshots and slices. Iceberg's library reads the metadata and matches
 * delete files to data files.
 */
@NullMarked
package io.lakesync.lake.iceberg;

import org.jspecify.annotations.NullMarked;
