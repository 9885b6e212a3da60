/**
 * Reads Apache Hudi tables. A slice is one of Hudi's file slices: a base file with its log files.
 * This package implements the lake API with the help of its subpackages.
 *
 * <p>Hudi's library decodes the table's properties, commit metadata and log blocks. LakeSync itself
 * decides which files make up a snapshot and merges their rows, because Hudi's readers follow the
 * table's current state, while a slice must be read as of its snapshot.
 */
@NullMarked
package io.lakesync.lake.hudi;

import org.jspecify.annotations.NullMarked;
