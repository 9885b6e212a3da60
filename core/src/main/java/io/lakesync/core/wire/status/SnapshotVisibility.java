package io.lakesync.core.wire.status;

import org.jspecify.annotations.Nullable;

/**
 * The answer to {@code GET /lakesync/tables/{table}/visibility?snapshot=N}.
 *
 * @param visible whether the mirror shows that snapshot, or one that descends from it
 * @param mayBeFuture whether a later commit may get that id. Iceberg's ids have no order, so none
 *     can be waited for
 * @param shown the snapshot that the mirror shows, if any
 */
public record SnapshotVisibility(boolean visible, boolean mayBeFuture, @Nullable String shown) {}
