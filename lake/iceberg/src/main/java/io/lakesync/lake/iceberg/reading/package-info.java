/** Reads a data file, and applies its position deletes, deletion vectors and equality deletes. */
@NullMarked
package io.lakesync.lake.iceberg.reading;

import org.jspecify.annotations.NullMarked;
