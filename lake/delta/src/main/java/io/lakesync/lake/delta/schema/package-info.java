/**
 * Parses a Delta table's schema, with its column mapping, CHAR types and defaults, and the text of
 * its partition values.
 */
@NullMarked
package io.lakesync.lake.delta.schema;

import org.jspecify.annotations.NullMarked;
