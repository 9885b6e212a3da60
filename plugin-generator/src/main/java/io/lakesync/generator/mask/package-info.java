/** Masks on the controller: whether a table can have them, and the making of masked segments. */
@NullMarked
package io.lakesync.generator.mask;

import org.jspecify.annotations.NullMarked;
