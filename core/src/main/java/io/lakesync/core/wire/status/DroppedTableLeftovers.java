package io.lakesync.core.wire.status;

import java.util.List;

/**
 * The answer to {@code DELETE /lakesync/tables/{table}/leftovers}.
 *
 * @param servers those that have yet to drop the table's segments
 */
public record DroppedTableLeftovers(List<String> servers) {}
