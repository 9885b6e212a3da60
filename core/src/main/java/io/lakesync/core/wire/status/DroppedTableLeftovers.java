package io.lakesync.core.wire.status;

import java.util.List;

/**
 * The answer to {@code DELETE /lakesync/tables/{table}/leftovers}.
 *
 * @param remaining what is not gone yet, in plain words
 */
public record DroppedTableLeftovers(List<String> remaining) {}
