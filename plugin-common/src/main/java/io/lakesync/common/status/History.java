package io.lakesync.common.status;

/** The answer to {@code GET /lakesync/tables/{table}/history}. */
public record History(SwapLog swaps, LagLog lag) {}
