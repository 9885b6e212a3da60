/** What the controller's endpoints tell the command line and the status page about a mirror. */
@NullMarked
package io.lakesync.core.wire.status;

import org.jspecify.annotations.NullMarked;
