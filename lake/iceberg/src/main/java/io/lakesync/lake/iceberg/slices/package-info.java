/**
 * Lists a snapshot's data files as slices, each with its delete files, partition values and column
 * bounds. Iceberg's library reads the manifests, and matches delete files to data files.
 */
@NullMarked
package io.lakesync.lake.iceberg.slices;

import org.jspecify.annotations.NullMarked;
