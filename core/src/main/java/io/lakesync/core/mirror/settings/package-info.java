/** Parses a table's task entry into settings, as people type it. Needs no Pinot class. */
@NullMarked
package io.lakesync.core.mirror.settings;

import org.jspecify.annotations.NullMarked;
