package io.lakesync.cli.mirror;

import io.lakesync.cli.columns.ColumnFlags;
import io.lakesync.cli.tuning.TuningFlags;

/**
 * What the flags of {@code lakesync init} ask of each new mirror.
 *
 * @param manyTables whether a flag is skipped for a table that lacks its column, and not refused
 */
public record InitFlags(
    ColumnFlags columns, TuningFlags tuning, boolean followSchema, boolean manyTables) {}
