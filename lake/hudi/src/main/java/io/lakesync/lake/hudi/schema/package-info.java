/** Finds a snapshot's schema, converts Avro's types and values, and follows schema evolution. */
@NullMarked
package io.lakesync.lake.hudi.schema;

import org.jspecify.annotations.NullMarked;
