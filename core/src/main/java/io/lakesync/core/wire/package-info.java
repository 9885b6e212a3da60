/**
 * The records that travel between processes: task configs and task plans here, and the REST answers
 * in the packages below.
 */
@NullMarked
package io.lakesync.core.wire;

import org.jspecify.annotations.NullMarked;
