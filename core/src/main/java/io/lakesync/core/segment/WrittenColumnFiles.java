package io.lakesync.core.segment;

import java.nio.file.Path;
import java.util.Map;

/**
 * A column that is ready to go into its segment.
 *
 * @param metadata its entries for the segment's metadata, whose keys lack the column's prefix
 * @param indexes a file for each of its indexes, by Pinot's name for that
 */
public record WrittenColumnFiles(
    String name, Map<String, String> metadata, Map<String, Path> indexes) {}
