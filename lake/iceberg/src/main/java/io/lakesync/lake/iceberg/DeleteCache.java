package io.lakesync.lake.iceberg;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.data.BaseDeleteLoader;
import org.apache.iceberg.io.FileIO;

/** Iceberg's reader of delete files, which here keeps them for the next data file. */
final class DeleteCache extends BaseDeleteLoader {
  /** The library's sizes are those of bare values, which the heap holds in many times as much. */
  private static final long OVERHEAD = 16;

  private static final long CAPACITY = Runtime.getRuntime().maxMemory() / 8 / OVERHEAD;

  private final Cache<String, Content> contents =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(CAPACITY)
          .weigher((String path, Content content) -> content.size)
          .build();

  private record Content(Object value, int size) {}

  /** With no pool, the library reads on the caller's thread. */
  DeleteCache(FileIO io) {
    super(io::newInputFile, null);
  }

  LongPredicate deletedRows(Locator data, List<DeleteFile> positions) {
    return positions.isEmpty()
        ? row -> false
        : loadPositionDeletes(positions, data.file().path())::isDeleted;
  }

  @Override
  protected boolean canCache(long size) {
    return size < Math.min(CAPACITY, Integer.MAX_VALUE);
  }

  @Override
  @SuppressWarnings("unchecked") // The library asks for each file as one type.
  protected <V> V getOrLoad(String path, Supplier<V> reader, long size) {
    return (V) contents.get(path, absent -> new Content(reader.get(), (int) size)).value;
  }
}
