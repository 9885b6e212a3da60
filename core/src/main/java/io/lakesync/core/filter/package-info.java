/** {@code lakesync.filter}: a SQL predicate with Spark's meaning, applied to slices and to rows. */
@NullMarked
package io.lakesync.core.filter;

import org.jspecify.annotations.NullMarked;
