package io.lakesync.executor.dimension;

import io.lakesync.core.Refusal;
import io.lakesync.core.segment.SegmentPropertiesFileWriter;
import io.lakesync.pinot.table.DimensionSegmentConventions;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.segment.spi.V1Constants;
import org.apache.pinot.segment.spi.store.SegmentDirectoryPaths;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;

/** Checks a dimension table's built segment, and gives it the name that servers hold it under. */
public record DimensionSegmentCheckAndRename(TableConfig table, Schema schema) {
  /**
   * Changes the segment's metadata in place, and returns the same folder.
   *
   * @throws Refusal if it is over the quota, or a key is null or not unique
   */
  public Path prepare(Path segment) throws Exception {
    long bytes = FileUtils.sizeOfDirectory(segment.toFile());
    long quota = DimensionSegmentConventions.quota(table);
    if (bytes > quota) {
      throw new Refusal(
          ("The dimension table would take %s bytes, and its quota.storage is %s. Raise that, and"
                  + " controller.dimTable.maxSize if need be, or mirror fewer columns or rows.")
              .formatted(bytes, quota));
    }
    PrimaryKeyValidator.check(segment, DimensionSegmentConventions.primaryKey(schema));
    SegmentPropertiesFileWriter.update(
        SegmentDirectoryPaths.findMetadataFile(segment.toFile()).toPath(),
        Map.of(
            V1Constants.MetadataKeys.Segment.SEGMENT_NAME,
            DimensionSegmentConventions.SERVED_NAME,
            "custom." + DimensionSegmentConventions.PLANNED_NAME_KEY,
            segment.getFileName().toString(),
            "custom." + DimensionSegmentConventions.PRIMARY_KEY_KEY,
            DimensionSegmentConventions.primaryKeyHash(schema)),
        Set.of());
    return segment;
  }
}
