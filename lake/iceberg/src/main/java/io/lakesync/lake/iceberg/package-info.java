/**
 * Reads Apache Iceberg tables. A slice is one data file with the delete files that apply to it.
 * This package implements the lake API with the help of its subpackages.
 */
@NullMarked
package io.lakesync.lake.iceberg;

import org.jspecify.annotations.NullMarked;
