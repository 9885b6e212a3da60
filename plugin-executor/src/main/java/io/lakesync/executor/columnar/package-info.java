/**
 * Builds segments column by column. It joins the encoders of {@code io.lakesync.core.segment} to a
 * table's config, and to the few of Pinot's index creators that it needs.
 */
@NullMarked
package io.lakesync.executor.columnar;

import org.jspecify.annotations.NullMarked;
