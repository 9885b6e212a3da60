/**
 * Decides which Pinot columns a new mirror has, from the source and the flags that name columns.
 */
@NullMarked
package io.lakesync.cli.columns;

import org.jspecify.annotations.NullMarked;
