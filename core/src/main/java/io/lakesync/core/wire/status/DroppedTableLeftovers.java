package io.lakesync.core.wire.status;

import java.util.List;

/**
 * The answer to {@code DELETE /lakesync/tables/{table}/leftovers}.
 *
 * @param servers those that have yet to drop the table's segments
 * @param schemaInUse whether another table uses the schema of this name. False while there are
 *     servers to wait for.
 */
public record DroppedTableLeftovers(List<String> servers, boolean schemaInUse) {}
