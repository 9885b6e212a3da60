/**
 * Reads a source table's metadata, and derives the Pinot schema and table config that mirror it.
 */
@NullMarked
package io.lakesync.cli.mirror;

import org.jspecify.annotations.NullMarked;
