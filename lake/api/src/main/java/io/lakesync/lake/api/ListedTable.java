package io.lakesync.lake.api;

/**
 * A table or view that a catalog lists.
 *
 * @param name the full name, with its namespace
 * @param kind a {@link LakeFormat#name} or, for what no format reads, a phrase such as "a view"
 */
public record ListedTable(String name, String kind) {}
