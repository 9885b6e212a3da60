/** A mirror's definition: what a table's task entry, config and schema ask for. */
@NullMarked
package io.lakesync.core.mirror;

import org.jspecify.annotations.NullMarked;
