package io.lakesync.lake.parquet;

import io.lakesync.lake.storage.TableStorage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file whose row groups fit the heap, for the formats' own readers, which hold a whole
 * row group or two. It is the table's file itself, or else a temporary copy with the same name and
 * rows.
 */
public final class ParquetFileWithBoundedRowGroups implements AutoCloseable {
  /** In a heap of 1 GB, this admits the usual 128 MB. */
  private static final long MAX_ROW_GROUP_BYTES = Runtime.getRuntime().maxMemory() / 6;

  private final Path path;
  private final long length;
  private final @Nullable File copy;

  private ParquetFileWithBoundedRowGroups(Path path, long length, @Nullable File copy) {
    this.path = path;
    this.length = length;
    this.copy = copy;
  }

  public static ParquetFileWithBoundedRowGroups of(TableStorage storage, Path path, long length)
      throws IOException {
    return of(storage, path, length, MAX_ROW_GROUP_BYTES);
  }

  static ParquetFileWithBoundedRowGroups of(
      TableStorage storage, Path path, long length, long maxRowGroupBytes) throws IOException {
    if (length > maxRowGroupBytes) {
      try (ParquetFile file = ParquetFile.open(storage, path, length)) {
        if (file.largestRowGroupBytes() > maxRowGroupBytes) {
          return copyOf(file, path, storage, maxRowGroupBytes / 8);
        }
      }
    }
    return new ParquetFileWithBoundedRowGroups(path, length, null);
  }

  private static ParquetFileWithBoundedRowGroups copyOf(
      ParquetFile file, Path path, TableStorage storage, long rowGroupBytes) throws IOException {
    File folder = Files.createTempDirectory(storage.scratchFolder(), "row-groups").toFile();
    File copy = new File(folder, path.getName());
    try {
      file.rewriter().writeTo(copy.toPath(), rowGroupBytes);
      return new ParquetFileWithBoundedRowGroups(new Path(copy.toURI()), copy.length(), copy);
    } catch (IOException | RuntimeException e) {
      delete(copy);
      throw storage.explainLibraryFailure(e, "Copying to smaller row groups", path.toString());
    }
  }

  public Path path() {
    return path;
  }

  public long length() {
    return length;
  }

  /** Whether {@link #path} is a local copy. */
  public boolean isCopy() {
    return copy != null;
  }

  @Override
  public void close() throws IOException {
    if (copy != null) {
      delete(copy);
    }
  }

  private static void delete(File copy) throws IOException {
    Files.deleteIfExists(copy.toPath());
    Files.delete(copy.getParentFile().toPath());
  }
}
