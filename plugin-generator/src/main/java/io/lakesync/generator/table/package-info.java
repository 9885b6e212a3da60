/**
 * A Pinot table as a mirror: reads its config and schema, refuses what conflicts with mirroring,
 * and gives access to its segments, swaps and source.
 */
@NullMarked
package io.lakesync.generator.table;

import org.jspecify.annotations.NullMarked;
