/** The definition of a mirror, as read from a Pinot table's config and schema. */
@NullMarked
package io.lakesync.core.mirror;

import org.jspecify.annotations.NullMarked;
