package io.lakesync.lake.hudi;

import io.lakesync.lake.api.Slice;
import io.lakesync.lake.common.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The files of one file group that hold a snapshot's rows. As JSON, it is a slice's locator.
 *
 * @param logs in the order that they apply
 */
record FileSlice(String partition, @Nullable Extent base, List<Extent> logs) {
  /** A file, up to the end of what the snapshot holds of it. */
  record Extent(String name, long length) {
    String instant() {
      return DataFile.parse(name).orElseThrow().instant();
    }
  }

  static FileSlice of(Slice slice) {
    return Json.read(slice.locator(), FileSlice.class);
  }

  /**
   * Data files never change but by appending, so names and lengths identify the rows, with the
   * rules by which they are read and merged.
   */
  Slice toSlice(String readDigest, String mergeDigest) {
    String locator = Json.write(this);
    long bytes = logs.stream().mapToLong(Extent::length).sum() + (base == null ? 0 : base.length);
    boolean splittable = hasParquetBase() && logs.isEmpty();
    String id = locator + readDigest + (logs.isEmpty() ? "" : mergeDigest);
    return new Slice(id, partition, bytes, splittable, locator);
  }

  /** Refuses a format that cannot be read. */
  boolean hasParquetBase() {
    return base != null && BaseFormat.ofFile(base.name) == BaseFormat.PARQUET;
  }

  String path(Extent file) {
    return TableFolder.join(partition, file.name);
  }
}
