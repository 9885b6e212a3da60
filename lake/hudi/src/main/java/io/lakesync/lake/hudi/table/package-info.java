/**
 * The layout of a Hudi table in storage: its folder, its properties, the names of its data files,
 * and file slices.
 */
@NullMarked
package io.lakesync.lake.hudi.table;

import org.jspecify.annotations.NullMarked;
