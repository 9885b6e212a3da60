package io.lakesync.lake.storage;

/**
 * A file in a folder's listing.
 *
 * @param modified in milliseconds since 1970, though S3 keeps only whole seconds
 * @param etag changes with the content; empty if the storage has no etags
 */
public record ListedFile(String name, long size, long modified, String etag) {}
