package io.lakesync.lake.hudi;

import io.lakesync.lake.common.Refusal;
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

/** Finds the file slice that each file group had in one snapshot. */
final class SliceFinder {
  private final TableFolder folder;
  private final Committed committed;
  private final String under;
  private final boolean logsAreAppended;
  private final Map<DataFile, Listing.Found> listing;
  private final Timeline timeline;
  private final Set<DataFile> indexed;
  private final long activeSinceMillis;
  private final FileEvidence evidence;
  private final ArchivedCompletions archive;

  /** Looks at the table's files, in the folder {@code under} and below it. */
  SliceFinder(TableFolder folder, TableProperties properties, Committed committed, String under)
      throws IOException, InterruptedException, ExecutionException {
    this.folder = folder;
    this.committed = committed;
    this.under = under;
    // In this order, whatever a writer changes between two of these looks shows in the last.
    Set<DataFile> index = MetadataTable.files(folder, properties);
    listing = Listing.of(folder, under);
    logsAreAppended = properties.beforeHudi1();
    timeline = Timeline.list(folder, properties);
    activeSinceMillis = timeline.activeSinceMillis();
    checkThatTheTimelineStillHasTheSnapshot();
    evidence = FileEvidence.gather(folder, committed, timeline);
    boolean outdated = Collections.disjoint(index, evidence.written().keySet());
    indexed = outdated ? Set.of() : index;
    archive = new ArchivedCompletions(folder, properties);
  }

  List<FileSlice> find() throws IOException {
    Map<DataFile.Group, List<DataFile>> groups = committedFilesByGroup();
    evidence.leastBaseInstants().forEach((group, least) -> checkNotCleaned(groups, group, least));
    List<FileSlice> slices = new ArrayList<>();
    for (Map.Entry<DataFile.Group, List<DataFile>> group : groups.entrySet()) {
      if (counts(group.getKey())) {
        FileSlice slice = latestSlice(group.getKey(), group.getValue());
        if (slice.base() != null || !slice.logs().isEmpty()) {
          slices.add(slice);
        }
      }
    }
    return slices;
  }

  private boolean counts(DataFile.Group group) {
    return group.partition().startsWith(under) && !evidence.replaced().contains(group);
  }

  private void checkThatTheTimelineStillHasTheSnapshot() {
    if (committed.active().isEmpty()) {
      checkThatTheTimelineWasNotLost();
    } else if (!timeline.completed().containsKey(committed.active().last())
        || !committed.active().stream().allMatch(timeline.committed()::covers)) {
      throw new Refusal(
          "snapshot %s has been rolled back or archived. Sync a later one."
              .formatted(committed.active().last()));
    }
  }

  private void checkThatTheTimelineWasNotLost() {
    listing.forEach(
        (file, found) -> {
          if (found.inPartition() && !timeline.has(file.instant())) {
            throw new Refusal(
                "its timeline has no commits, yet it has data files such as %s. Restore the timeline in .hoodie, or remove the files."
                    .formatted(file.path()));
          }
        });
  }

  private void checkNotCleaned(
      Map<DataFile.Group, List<DataFile>> groups, DataFile.Group group, String leastInstant) {
    if (counts(group)
        && groups.getOrDefault(group, List.of()).stream()
            .allMatch(file -> file.instant().compareTo(leastInstant) < 0)) {
      throw cleaned("file group " + group.fileId());
    }
  }

  /** Includes files that are gone, so that an older version never stands in for one of them. */
  private Map<DataFile.Group, List<DataFile>> committedFilesByGroup() {
    Stream<DataFile> unrecorded =
        Stream.of(listed(), indexed, evidence.cleaned())
            .flatMap(Collection::stream)
            .filter(this::mayCountUnrecorded);
    return Stream.concat(evidence.written().keySet().stream(), unrecorded)
        .distinct()
        .collect(Collectors.groupingBy(DataFile::group));
  }

  /** As in Spark, the metadata table overrules the folders, but it may lack a rollback's log. */
  private List<DataFile> listed() {
    return listing.entrySet().stream()
        .filter(entry -> entry.getValue().inPartition())
        .map(Map.Entry::getKey)
        .filter(file -> indexed.isEmpty() || (file.log() && logsAreAppended))
        .toList();
  }

  /** A file that bears an active commit's instant but is not in its record is a failed task's. */
  private boolean mayCountUnrecorded(DataFile file) {
    if (file.log() && logsAreAppended) {
      return listing.containsKey(file) || committed.archived(file.instant());
    }
    return committed.covers(file.instant()) && !evidence.records(file.instant());
  }

  private FileSlice latestSlice(DataFile.Group group, List<DataFile> files) throws IOException {
    DataFile base =
        files.stream()
            .filter(file -> !file.log())
            .max(Comparator.comparing(DataFile::instant).thenComparing(DataFile::name))
            .orElse(null);
    List<FileSlice.Extent> logs = new ArrayList<>();
    for (DataFile log : files.stream().filter(DataFile::log).sorted(DataFile.LOG_ORDER).toList()) {
      long length = base == null || follows(log, base) ? committedLength(log) : 0;
      if (length > 0) {
        logs.add(new FileSlice.Extent(log.name(), length));
      }
    }
    if (base == null) {
      return new FileSlice(group.partition(), null, logs);
    }

    return new FileSlice(
        group.partition(), new FileSlice.Extent(base.name(), found(base).length()), logs);
  }

  /** A compaction leaves out the writes that had not completed when it was planned. */
  private boolean follows(DataFile log, DataFile base) throws IOException {
    if (log.instant().compareTo(base.instant()) >= 0) {
      return true;
    }
    if (logsAreAppended) {
      return false;
    }
    Timeline.Entry active = timeline.completed().get(log.instant());
    String completion = active == null ? archive.of(log.instant()) : active.completion();
    return completion.compareTo(base.instant()) >= 0;
  }

  /** Opens the file only if it has recently been appended to by a write outside the snapshot. */
  private long committedLength(DataFile log) throws IOException {
    Listing.Found found = found(log);
    Long recorded = evidence.written().get(log);
    if (recorded != null && recorded > found.length()) {
      throw new Refusal(
          "the log file %s is shorter than its commit recorded. Restore it.".formatted(log.path()));
    }
    boolean whole =
        recorded == null ? found.modifiedMillis() < activeSinceMillis : recorded == found.length();
    return whole || !logsAreAppended
        ? found.length()
        : LogBlocks.committedLength(folder, log.path(), found.length(), committed);
  }

  private Listing.Found found(DataFile file) {
    Listing.Found found = listing.get(file);
    if (found != null) {
      return found;
    }
    if (evidence.cleaned().contains(file)) {
      throw cleaned(file.path());
    }
    throw new Refusal(
        "a file is missing (%s). Restore it, or commit a snapshot that does without it."
            .formatted(file.path()));
  }

  private Refusal cleaned(String what) {
    return new Refusal(
        "Hudi's cleaner has removed %s, which snapshot %s needs. Sync a later snapshot, or let the cleaner retain more commits."
            .formatted(what, committed.active().last()));
  }
}
