/** Converts Iceberg's types and values to those of the lake API. */
@NullMarked
package io.lakesync.lake.iceberg.schema;

import org.jspecify.annotations.NullMarked;
