package io.lakesync.lake.hudi.table;

import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.common.CanonicalJsonCodec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The files of one file group that hold a snapshot's rows: a base file, log files, or both. Its
 * JSON is the slice's locator.
 *
 * @param logs in the order in which they are applied
 */
public record FileSlice(String partition, @Nullable Extent base, List<Extent> logs) {
  /**
   * A file's name, and how many of its bytes belong to the snapshot. Later writes may have appended
   * more.
   */
  public record Extent(String name, long length) {
    public String instant() {
      return HudiDataFile.parse(name).orElseThrow().instant();
    }
  }

  public static FileSlice of(Slice slice) {
    return CanonicalJsonCodec.read(slice.locator(), FileSlice.class);
  }

  /**
   * Makes the slice. Data files change only by appending, so the id consists of their names and
   * lengths, plus digests of the rules for reading and merging them.
   */
  public Slice toSlice(String readDigest, String mergeDigest) {
    String locator = CanonicalJsonCodec.write(this);
    long bytes = logs.stream().mapToLong(Extent::length).sum() + (base == null ? 0 : base.length);
    if (base != null) {
      // Refuses an unsupported format when the slice is listed, before any task starts.
      BaseFileFormat.ofFile(base.name);
    }
    String id = locator + readDigest + (logs.isEmpty() ? "" : mergeDigest);
    DataFileWithDeletesOrLogs changes = null;
    if (base != null && !logs.isEmpty()) {
      Slice alone = new FileSlice(partition, base, List.of()).toSlice(readDigest, mergeDigest);
      changes =
          new DataFileWithDeletesOrLogs(
              DataFileWithDeletesOrLogs.Kind.LOG_RECORDS,
              alone.id(),
              alone.bytes(),
              alone.splittable());
    }
    return new Slice(id, partition, bytes, true, locator, changes, Slice.Rows.ALL);
  }

  /** Whether there is a base file in Parquet. Refuses a base file in an unsupported format. */
  public boolean hasParquetBase() {
    return base != null && BaseFileFormat.ofFile(base.name) == BaseFileFormat.PARQUET;
  }

  public HudiDataFile.FileGroup group() {
    Extent file = base == null ? logs.get(0) : base;
    return HudiDataFile.parse(partition, file.name()).orElseThrow().group();
  }

  public String path(Extent file) {
    return HudiTableFolder.join(partition, file.name);
  }
}
