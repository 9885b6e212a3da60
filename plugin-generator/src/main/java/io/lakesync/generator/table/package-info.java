/**
 * A Pinot table as a mirror: reads its config and schema, refuses what would fight the mirror, and
 * leads to its segments, ledger and source.
 */
@NullMarked
package io.lakesync.generator.table;

import org.jspecify.annotations.NullMarked;
