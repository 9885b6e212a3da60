package io.lakesync.core.wire.status;

import java.util.List;

/** The answer to {@code GET /lakesync/tables}: the mirrors that the caller may read. */
public record MirrorList(List<String> mirrors) {}
