package io.lakesync.lake.hudi.slices;

import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.hudi.files.LogBlockScanner;
import io.lakesync.lake.hudi.table.FileSlice;
import io.lakesync.lake.hudi.table.HudiDataFile;
import io.lakesync.lake.hudi.table.HudiTableFolder;
import io.lakesync.lake.hudi.table.HudiTableProperties;
import io.lakesync.lake.hudi.timeline.ActiveTimeline;
import io.lakesync.lake.hudi.timeline.ArchivedCompletionTimes;
import io.lakesync.lake.hudi.timeline.CommittedInstants;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the file slice that each file group had in one snapshot, and refuses the snapshot if one of
 * its files is gone.
 */
public final class FileSliceFinder {
  private final HudiTableFolder folder;
  private final CommittedInstants committed;
  private final FolderSelection selection;
  private final boolean logsAreAppended;
  private final Map<HudiDataFile, DataFileListing.ListedDataFile> listing;
  private final ActiveTimeline timeline;
  private final Set<HudiDataFile> indexed;
  private final long activeSinceMillis;
  private final TimelineFileHistory history;
  private final ArchivedCompletionTimes archive;

  /** Lists the table's files in the selected folders. */
  public FileSliceFinder(
      HudiTableFolder folder,
      HudiTableProperties properties,
      CommittedInstants committed,
      FolderSelection selection)
      throws IOException, InterruptedException, ExecutionException {
    this.folder = folder;
    this.committed = committed;
    this.selection = selection;
    // Read the metadata table, the folders and the timeline in this order, so that the timeline
    // explains whatever a writer changes in between.
    Set<HudiDataFile> index = MetadataTableFileIndex.files(folder, properties, selection);
    listing = DataFileListing.of(folder, selection);
    logsAreAppended = properties.beforeHudi1();
    timeline = ActiveTimeline.list(folder, properties);
    activeSinceMillis = timeline.activeSinceMillis();
    checkThatTheTimelineStillHasTheSnapshot();
    history = TimelineFileHistory.read(folder, committed, timeline);
    boolean outdated = Collections.disjoint(index, history.written().keySet());
    indexed = outdated ? Set.of() : index;
    archive = new ArchivedCompletionTimes(folder, properties);
  }

  public List<FileSlice> find() throws IOException {
    Map<HudiDataFile.FileGroup, List<HudiDataFile>> groups = committedFilesByGroup();
    history.leastBaseInstants().forEach((group, least) -> checkNotCleaned(groups, group, least));
    List<FileSlice> slices = new ArrayList<>();
    for (Map.Entry<HudiDataFile.FileGroup, List<HudiDataFile>> group : groups.entrySet()) {
      if (isInSnapshot(group.getKey())) {
        FileSlice slice = latestSlice(group.getKey(), group.getValue());
        if (slice.base() != null || !slice.logs().isEmpty()) {
          slices.add(slice);
        }
      }
    }
    return slices;
  }

  /** Whether the metadata table decides which files count, and not the folders' listing. */
  boolean usesMetadataTable() {
    return !indexed.isEmpty();
  }

  private boolean isInSnapshot(HudiDataFile.FileGroup group) {
    return selection.includes(group.partition()) && !history.replaced().contains(group);
  }

  private void checkThatTheTimelineStillHasTheSnapshot() {
    if (committed.active().isEmpty()) {
      checkThatTheTimelineWasNotLost();
    } else if (!timeline.completed().containsKey(committed.active().last())
        || !committed.active().stream().allMatch(timeline.committed()::covers)) {
      throw new ReadRefusedException(
          "snapshot %s has been rolled back or archived. Sync a later one."
              .formatted(committed.active().last()));
    }
  }

  private void checkThatTheTimelineWasNotLost() {
    listing.forEach(
        (file, found) -> {
          if (found.inPartition() && !timeline.has(file.instant())) {
            throw new ReadRefusedException(
                "its timeline has no commits, yet it has data files such as %s. Restore the timeline in .hoodie, or remove the files."
                    .formatted(file.path()));
          }
        });
  }

  private void checkNotCleaned(
      Map<HudiDataFile.FileGroup, List<HudiDataFile>> groups,
      HudiDataFile.FileGroup group,
      String leastInstant) {
    if (isInSnapshot(group)
        && groups.getOrDefault(group, List.of()).stream()
            .allMatch(file -> file.instant().compareTo(leastInstant) < 0)) {
      throw cleaned("file group " + group.fileId());
    }
  }

  /**
   * The snapshot's files by file group. It includes files that no longer exist, so that an older
   * version is never read in place of a lost one.
   */
  private Map<HudiDataFile.FileGroup, List<HudiDataFile>> committedFilesByGroup() {
    Stream<HudiDataFile> unrecorded =
        Stream.of(listed(), indexed, history.cleaned())
            .flatMap(Collection::stream)
            .filter(this::mayBelongThoughUnrecorded);
    return Stream.concat(history.written().keySet().stream(), unrecorded)
        .distinct()
        .collect(Collectors.groupingBy(HudiDataFile::group));
  }

  /**
   * The listed files that count. As in Spark, the metadata table takes precedence over the listing,
   * except that it may lack a log file written by a rollback.
   */
  private List<HudiDataFile> listed() {
    return listing.entrySet().stream()
        .filter(entry -> entry.getValue().inPartition())
        .map(Map.Entry::getKey)
        .filter(file -> indexed.isEmpty() || (file.log() && logsAreAppended))
        .toList();
  }

  /**
   * Whether a file that no active commit records may still belong to the snapshot. One that has an
   * active commit's instant was left behind by a failed task.
   */
  private boolean mayBelongThoughUnrecorded(HudiDataFile file) {
    if (file.log() && logsAreAppended) {
      return listing.containsKey(file) || committed.archived(file.instant());
    }
    return committed.covers(file.instant()) && !history.hasFilesOf(file.instant());
  }

  private FileSlice latestSlice(HudiDataFile.FileGroup group, List<HudiDataFile> files)
      throws IOException {
    HudiDataFile base =
        files.stream()
            .filter(file -> !file.log())
            .max(Comparator.comparing(HudiDataFile::instant).thenComparing(HudiDataFile::name))
            .orElse(null);
    List<FileSlice.Extent> logs = new ArrayList<>();
    for (HudiDataFile log :
        files.stream().filter(HudiDataFile::log).sorted(HudiDataFile.LOG_ORDER).toList()) {
      long length = base == null || appliesOnTopOf(log, base) ? committedLength(log) : 0;
      if (length > 0) {
        logs.add(new FileSlice.Extent(log.name(), length));
      }
    }
    if (base == null) {
      return new FileSlice(group.partition(), null, logs);
    }

    return new FileSlice(
        group.partition(), new FileSlice.Extent(base.name(), requireListed(base).length()), logs);
  }

  /**
   * Whether a log file applies on top of a base file. A compaction omits the writes that had not
   * completed when it was planned, so their log files still apply.
   */
  private boolean appliesOnTopOf(HudiDataFile log, HudiDataFile base) throws IOException {
    if (log.instant().compareTo(base.instant()) >= 0) {
      return true;
    }
    if (logsAreAppended) {
      return false;
    }
    ActiveTimeline.CompletedWrite active = timeline.completed().get(log.instant());
    String completion = active == null ? archive.of(log.instant()) : active.completion();
    return completion.compareTo(base.instant()) >= 0;
  }

  /**
   * How many bytes of a log file belong to the snapshot. The file is opened only if a write outside
   * the snapshot may have appended to it.
   */
  private long committedLength(HudiDataFile log) throws IOException {
    DataFileListing.ListedDataFile found = requireListed(log);
    Long recorded = history.written().get(log);
    if (recorded != null && recorded > found.length()) {
      throw new ReadRefusedException(
          "the log file %s is shorter than its commit recorded. Restore it.".formatted(log.path()));
    }
    boolean whole =
        recorded == null ? found.modifiedMillis() < activeSinceMillis : recorded == found.length();
    return whole || !logsAreAppended
        ? found.length()
        : LogBlockScanner.committedLength(folder, log.path(), found.length(), committed);
  }

  private DataFileListing.ListedDataFile requireListed(HudiDataFile file) {
    DataFileListing.ListedDataFile found = listing.get(file);
    if (found != null) {
      return found;
    }
    if (history.cleaned().contains(file)) {
      throw cleaned(file.path());
    }
    throw new ReadRefusedException(
        "a file is missing (%s). Restore it, or commit a snapshot that does without it."
            .formatted(file.path()));
  }

  private ReadRefusedException cleaned(String what) {
    return new ReadRefusedException(
        "Hudi's cleaner has removed %s, which snapshot %s needs. Sync a later snapshot, or let the cleaner retain more commits."
            .formatted(what, committed.active().last()));
  }
}
