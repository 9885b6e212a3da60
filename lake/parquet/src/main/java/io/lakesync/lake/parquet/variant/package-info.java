/** Parquet's variant encoding, which all three formats use, and its shredding into columns. */
@NullMarked
package io.lakesync.lake.parquet.variant;

import org.jspecify.annotations.NullMarked;
