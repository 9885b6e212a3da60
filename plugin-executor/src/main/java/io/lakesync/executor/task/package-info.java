/**
 * The tasks that a minion runs. One kind builds and uploads segments and asks for the commit. The
 * other verifies segments against their source.
 */
@NullMarked
package io.lakesync.executor.task;

import org.jspecify.annotations.NullMarked;
