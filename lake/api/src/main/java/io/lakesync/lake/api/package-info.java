/**
 * The interface to a lake table format: snapshots, their slices, and a slice's rows as batches of
 * columns. These are the only LakeSync types that both Pinot's class loader and the lake's class
 * loader can see.
 */
@NullMarked
package io.lakesync.lake.api;

import org.jspecify.annotations.NullMarked;
