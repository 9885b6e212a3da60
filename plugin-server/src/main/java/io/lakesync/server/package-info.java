/**
 * What a server of Pinot 1.3 or newer needs to serve masked segments. Two of Pinot's settings name
 * {@link io.lakesync.server.MaskingTableDataManagerProvider}, which loads them, and {@link
 * io.lakesync.server.MaskingPlanMaker}, which plans their queries.
 */
@NullMarked
package io.lakesync.server;

import org.jspecify.annotations.NullMarked;
