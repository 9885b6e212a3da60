package io.lakesync.core.wire.status;

import java.util.List;

/**
 * The answer to {@code GET /lakesync/tables}: the mirrors that the caller may read.
 *
 * @param reloadKeepsEncodings whether this Pinot's servers cannot give a column a dictionary, or
 *     take it away, as they reload a segment
 */
public record MirrorList(List<String> mirrors, boolean reloadKeepsEncodings) {}
