/**
 * What the controller tells the command line and the status page about a mirror. Needs no Pinot
 * class.
 */
@NullMarked
package io.lakesync.core.wire.status;

import org.jspecify.annotations.NullMarked;
