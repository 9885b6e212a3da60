/**
 * Reads Apache Hudi tables. Hudi's library decodes the table's properties, commit metadata and log
 * blocks. Which files make a snapshot and how their rows merge is decided here, because Hudi's own
 * readers consult the table as it is now, while a slice must be read as its snapshot had it. Hudi's
 * file group reader serves only to check that reading.
 */
@NullMarked
package io.lakesync.lake.hudi;

import org.jspecify.annotations.NullMarked;
