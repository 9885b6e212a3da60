/**
 * The recipe: what feeds each Pinot column, whether its type can hold the values, and which builder
 * makes the segments.
 */
@NullMarked
package io.lakesync.core.mirror.columns;

import org.jspecify.annotations.NullMarked;
