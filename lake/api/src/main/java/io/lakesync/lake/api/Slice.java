package io.lakesync.lake.api;

/**
 * The smallest unit of a table that is mirrored: a data file, together with the deletes or log
 * files that apply to it. It is plain data, so it can be sent to a minion.
 *
 * @param id unique within the snapshot. It changes whenever the slice's rows may have changed, and
 *     only then. A partition's slices are packed into segments in the order of their ids, so slices
 *     that tend to change together should sort together
 * @param partition a sort key that is equal for the slices of one partition
 * @param bytes the total size of the slice's files
 * @param splittable whether the slice can be read in {@link Part}s
 * @param locator what the format needs to find and read the slice's files; never a secret
 */
public record Slice(String id, String partition, long bytes, boolean splittable, String locator) {}
