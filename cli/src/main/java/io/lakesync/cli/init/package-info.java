/** Stores the mirrors that {@code lakesync init} defines, in Pinot or in files, one or many. */
@NullMarked
package io.lakesync.cli.init;

import org.jspecify.annotations.NullMarked;
