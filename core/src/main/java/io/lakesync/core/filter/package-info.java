/**
 * Implements {@code lakesync.filter}, a SQL predicate with Spark's semantics. It skips slices by
 * their statistics, and filters the rows of the rest.
 */
@NullMarked
package io.lakesync.core.filter;

import org.jspecify.annotations.NullMarked;
