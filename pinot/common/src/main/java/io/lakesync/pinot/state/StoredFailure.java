package io.lakesync.pinot.state;

import io.lakesync.core.wire.status.MirrorStatus;

/**
 * A table's last failure, as ZooKeeper holds it.
 *
 * @param endsWithSwap whether it only says that a swap is held up, and so is over when that swap
 *     is. Any other failure lasts until the mirror has caught up.
 * @param recordedAt when it was written, on ZooKeeper's clock
 */
public record StoredFailure(MirrorStatus.Failure failure, boolean endsWithSwap, long recordedAt) {}
