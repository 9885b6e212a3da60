package io.lakesync.lake.delta.log;

import io.lakesync.lake.storage.ListedFile;
import java.util.List;
import java.util.function.Supplier;

/**
 * Caches each table's latest metadata, together with the log files that it was read from. Finding
 * the metadata can take one request for every commit since the last checkpoint, which even a run
 * with nothing to do would otherwise repeat.
 */
final class DeltaMetadataCache {
  private final RecentTablesMap<Entry> byRoot = new RecentTablesMap<>();

  private record Entry(List<ListedFile> files, DeltaMetadata metadata) {}

  DeltaMetadata getOrRead(String root, List<ListedFile> files, Supplier<DeltaMetadata> read) {
    // Only etags prove that the files are unchanged: a table that was copied over another can have
    // the same sizes and times.
    if (files.stream().anyMatch(file -> file.etag().isEmpty())) {
      return read.get();
    }
    Entry known = byRoot.get(root);
    if (known == null || !known.files().equals(files)) {
      known = new Entry(files, read.get());
    }
    byRoot.put(root, known);
    return known.metadata();
  }
}
