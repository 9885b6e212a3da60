/** The boundary around Pinot: what the controller's and the minion's plugins both need of it. */
@NullMarked
package io.lakesync.pinot;

import org.jspecify.annotations.NullMarked;
