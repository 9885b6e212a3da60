package io.lakesync.lake.delta.log;

import static io.lakesync.lake.delta.log.LogFolderViewForKernel.commitName;

import io.lakesync.lake.storage.ListedFile;
import io.lakesync.lake.storage.TableStorage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.apache.hadoop.fs.Path;

/**
 * Finds the files of consecutive commits, whether they are published or only a catalog has them.
 */
record DeltaCommitFileFinder(TableStorage storage, Path folder, CatalogCommitFiles catalog) {
  /** More commits than this are read one by one only if the version needs them anyway. */
  private static final int MOST_COMMITS = 100;

  /**
   * The commits after an earlier version up to the segment's, newest first. Empty if there are too
   * many, if log cleanup has removed one, or if the earlier version's is not the expected one.
   */
  Optional<List<ListedFile>> after(
      long earlier, Predicate<ListedFile> isExpected, DeltaLogSegment segment) throws IOException {
    long commits = segment.version() - earlier;
    if (commits < 0 || commits > Math.max(MOST_COMMITS, segment.actionFiles().size())) {
      return Optional.empty();
    }
    List<ListedFile> known = new ArrayList<>(segment.uncompactedFiles());
    known.add(segment.commit());
    List<ListedFile> found = pick(earlier, segment.version(), known);
    if (found.size() <= commits) {
      // The version's own files reach back only to its checkpoint.
      List<ListedFile> listed = storage.filesAfter(folder, LogFolderViewForKernel.prefix(earlier));
      found = pick(earlier, segment.version(), listed);
    }
    return found.size() > commits && isExpected.test(found.get(found.size() - 1))
        ? Optional.of(found.subList(0, found.size() - 1))
        : Optional.empty();
  }

  private List<ListedFile> pick(long first, long last, List<ListedFile> published) {
    Map<String, ListedFile> byName = new HashMap<>();
    published.forEach(file -> byName.put(file.name(), file));
    return LongStream.iterate(last, version -> version >= first, version -> version - 1)
        .mapToObj(
            version ->
                catalog
                    .file(version)
                    .or(() -> Optional.ofNullable(byName.get(commitName(version)))))
        .flatMap(Optional::stream)
        .filter(file -> file.size() > 0)
        .toList();
  }
}
