/**
 * Decides how the columns of a data file are read, and pads CHAR values. It also has Delta Kernel's
 * reader, which verification compares with LakeSync's.
 */
@NullMarked
package io.lakesync.lake.delta.reading;

import org.jspecify.annotations.NullMarked;
