package io.lakesync.core.wire.status;

import java.util.List;

/**
 * The answer to {@code POST /lakesync/tables/T/schema}.
 *
 * @param changes a sentence for each column that was added or widened
 * @param paused whether the mirror must be resumed before a run fills those columns
 */
public record SchemaUpdateReport(List<String> changes, boolean paused) {}
