package io.lakesync.lake.hudi.slices;

import io.lakesync.lake.hudi.reading.HudiSnapshotReadSpec;
import io.lakesync.lake.hudi.table.FileSlice;
import io.lakesync.lake.hudi.table.HudiDataFile;
import io.lakesync.lake.hudi.table.HudiTableFolder;
import io.lakesync.lake.hudi.table.HudiTableProperties;
import io.lakesync.lake.hudi.timeline.ActiveTimeline;
import io.lakesync.lake.hudi.timeline.CommitMetadata;
import io.lakesync.lake.hudi.timeline.CommittedInstants;
import java.io.IOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.hudi.common.model.HoodieWriteStat;

/**
 * Finds the file groups that the commits between two snapshots wrote or replaced, and their file
 * slices in the later one. It lists only the partitions that were written to.
 */
public record FileSliceChangeFinder(HudiTableFolder folder, HudiTableProperties properties) {
  /**
   * The changed file groups.
   *
   * @param slices the file slices of those that remain
   */
  public record Changes(Set<HudiDataFile.FileGroup> groups, List<FileSlice> slices) {}

  /** Empty unless the active timeline holds all that leads from the one snapshot to the other. */
  public Optional<Changes> find(HudiSnapshotReadSpec from, HudiSnapshotReadSpec to)
      throws IOException, InterruptedException, ExecutionException {
    if (!onlyAddsActiveCommits(from.committed(), to.committed()) || mayLengthenLogs(from, to)) {
      return Optional.empty();
    }
    ActiveTimeline timeline = ActiveTimeline.list(folder, properties);
    if (repeatsAnInstant(from, timeline)
        || !archivingKeptTheRows(from.committed(), to.committed())) {
      return Optional.empty();
    }
    Set<HudiDataFile.FileGroup> written = new HashSet<>();
    Set<HudiDataFile.FileGroup> changed = new HashSet<>();
    for (String instant : to.committed().active()) {
      if (!from.committed().active().contains(instant)) {
        ActiveTimeline.CompletedWrite entry = timeline.completed().get(instant);
        if (entry == null) {
          return Optional.empty();
        }
        CommitMetadata commit = CommitMetadata.read(folder, entry);
        changed.addAll(commit.replaced());
        for (HoodieWriteStat write : commit.writes()) {
          Optional<HudiDataFile> file = HudiDataFile.parse(write.getPath());
          if (file.isEmpty()) {
            return Optional.empty();
          }
          written.add(file.get().group());
        }
      }
    }
    changed.addAll(written);
    return slicesOf(written, to.committed()).map(slices -> new Changes(changed, slices));
  }

  /**
   * False after a rollback, if a commit that the earlier snapshot lacks may be archived, and if
   * deleting a savepoint has changed which commits count as archived.
   */
  private static boolean onlyAddsActiveCommits(CommittedInstants from, CommittedInstants to) {
    NavigableSet<String> earlier = from.active();
    return !earlier.isEmpty()
        && to.active().contains(earlier.last())
        && to.archivedBefore().compareTo(from.archivedBefore()) >= 0
        && to.archivedBefore().compareTo(earlier.last()) <= 0
        && earlier.stream().allMatch(to::covers)
        && from.pending().stream().noneMatch(to::archived);
  }

  /** A writer may choose its instant, and every bootstrap of a table has the same one. */
  private static boolean repeatsAnInstant(HudiSnapshotReadSpec from, ActiveTimeline timeline) {
    return timeline.lastCompletionMillis(from.committed().active()) > from.completedMillis();
  }

  /**
   * Only the archive tells whether the commits that left the active timeline were archived or
   * rolled back, and whether a slow write between them came and went unseen. An archived
   * replacecommit no longer hides the file groups that it replaced, should the cleaner have left
   * any.
   */
  private boolean archivingKeptTheRows(CommittedInstants from, CommittedInstants to)
      throws IOException {
    NavigableSet<String> left = new TreeSet<>(from.active());
    left.removeAll(to.active());
    if (left.isEmpty()) {
      return true;
    }
    String oldest = Collections.min(List.of(left.first(), from.archivedBefore()));
    Map<String, String> archived = new ArchivedWriteFinder(folder, properties).since(oldest);
    return archived.keySet().containsAll(left)
        && archived.keySet().stream().allMatch(from::covers)
        && left.stream().map(archived::get).noneMatch("replacecommit"::equals);
  }

  /**
   * Before Hudi 1, a failed write and its rollback stay in log files. Once they are archived, those
   * bytes belong to the file slice, though no commit says so.
   */
  private boolean mayLengthenLogs(HudiSnapshotReadSpec from, HudiSnapshotReadSpec to) {
    return properties.beforeHudi1()
        && to.merge() != null
        && !from.committed().archivedBefore().equals(to.committed().archivedBefore());
  }

  private Optional<List<FileSlice>> slicesOf(
      Set<HudiDataFile.FileGroup> groups, CommittedInstants committed)
      throws IOException, InterruptedException, ExecutionException {
    if (groups.isEmpty()) {
      return Optional.of(List.of());
    }
    Set<String> partitions =
        groups.stream().map(HudiDataFile.FileGroup::partition).collect(Collectors.toSet());
    FileSliceFinder finder =
        new FileSliceFinder(folder, properties, committed, new FolderSelection(partitions, false));
    // If it lacks these partitions' files, only the others can tell whether it is outdated.
    if (properties.config().isMetadataTableAvailable() && !finder.usesMetadataTable()) {
      return Optional.empty();
    }
    return Optional.of(finder.find().stream().filter(s -> groups.contains(s.group())).toList());
  }
}
