package io.lakesync.cli.mirror;

import io.lakesync.core.mirror.columns.PinotType;

/**
 * A column of the Pinot schema that {@code lakesync init} derives.
 *
 * @param source the source column, or the dotted path to a struct field, that feeds it
 */
record InferredSchemaColumn(String name, PinotType type, String source) {
  boolean renamed() {
    return !name.equals(source);
  }
}
