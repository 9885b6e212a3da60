/**
 * Adapters to Delta Kernel, the library that parses the log's files: its engine, its types and
 * values, and its internal utilities.
 */
@NullMarked
package io.lakesync.lake.delta.kernel;

import org.jspecify.annotations.NullMarked;
