/** The records of a verification, which compares the rows on Pinot's servers with the source's. */
@NullMarked
package io.lakesync.core.wire.verify;

import org.jspecify.annotations.NullMarked;
