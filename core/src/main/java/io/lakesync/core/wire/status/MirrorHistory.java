package io.lakesync.core.wire.status;

/** The answer to {@code GET /lakesync/tables/{table}/history}. */
public record MirrorHistory(SwapHistory swaps, LagHistory lag) {}
