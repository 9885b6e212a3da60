package io.lakesync.lake.iceberg.reading;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.lakesync.lake.iceberg.slices.DataFileAndDeletesDescriptor;
import java.util.List;
import java.util.function.Supplier;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.data.BaseDeleteLoader;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.FileIO;

/** Iceberg's loader of delete files, with a cache so that several data files can share one read. */
public final class CachingDeleteLoader extends BaseDeleteLoader {
  /**
   * The library estimates the size of the raw values. On the heap they take up to this many times
   * as much.
   */
  private static final long OVERHEAD = 16;

  private static final long CAPACITY = Runtime.getRuntime().maxMemory() / 8 / OVERHEAD;

  private final Cache<String, Content> contents =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(CAPACITY)
          .weigher((String path, Content content) -> content.size)
          .build();

  private record Content(Object value, int size) {}

  /** Passes no thread pool, so that the library reads on the caller's thread. */
  public CachingDeleteLoader(FileIO io) {
    super(io::newInputFile, null);
  }

  public PositionDeleteIndex deletedPositions(
      DataFileAndDeletesDescriptor data, DeleteFilesOfDataFile deletes) {
    List<DeleteFile> files = deletes.positionDeletes();
    return files.isEmpty()
        ? PositionDeleteIndex.empty()
        : loadPositionDeletes(files, data.file().path());
  }

  @Override
  protected boolean canCache(long size) {
    return size < Math.min(CAPACITY, Integer.MAX_VALUE);
  }

  @Override
  @SuppressWarnings("unchecked") // The library always requests a file as the same type.
  protected <V> V getOrLoad(String path, Supplier<V> reader, long size) {
    return (V) contents.get(path, absent -> new Content(reader.get(), (int) size)).value;
  }
}
