/** What the controller, the minions and the command share about a verification. */
@NullMarked
package io.lakesync.core.wire.verify;

import org.jspecify.annotations.NullMarked;
