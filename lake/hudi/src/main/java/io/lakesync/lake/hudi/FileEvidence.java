package io.lakesync.lake.hudi;

import io.lakesync.lake.common.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hudi.avro.model.HoodieCleanFileInfo;
import org.apache.hudi.avro.model.HoodieCleanerPlan;
import org.apache.hudi.common.model.HoodieWriteStat;
import org.apache.hudi.common.table.timeline.TimelineMetadataUtils;

/**
 * What the timeline says about a snapshot's files. A listing alone cannot tell a file that has been
 * lost or cleaned from one that never was.
 */
final class FileEvidence {
  private static final String EXTERNAL_FILE_SUFFIX = "_hudiext";

  private final TableFolder folder;
  private final Committed committed;
  private final Map<DataFile, Long> written = new HashMap<>();
  private final Set<String> recorded = new HashSet<>();
  private final Set<DataFile> cleaned = new HashSet<>();
  private final Set<DataFile.Group> replaced = new HashSet<>();
  private final Map<DataFile.Group, String> leastBaseInstants = new HashMap<>();

  private FileEvidence(TableFolder folder, Committed committed) {
    this.folder = folder;
    this.committed = committed;
  }

  /** The timeline must have been listed after the files, so that it has any clean they met. */
  static FileEvidence gather(TableFolder folder, Committed committed, Timeline timeline)
      throws IOException {
    FileEvidence evidence = new FileEvidence(folder, committed);
    List<Timeline.Entry> later = new ArrayList<>();
    for (Timeline.Entry entry : timeline.completed().values()) {
      if (committed.covers(entry.instant())) {
        evidence.addCommitted(entry.instant(), Commit.read(folder, entry));
      } else {
        later.add(entry);
      }
    }
    if (!later.isEmpty()) {
      evidence.addLater(later, timeline.cleanPlansAfter(later.get(0).instant()));
    }
    return evidence;
  }

  /** The files that the snapshot's active commits wrote, each with the length that they left. */
  Map<DataFile, Long> written() {
    return written;
  }

  /** Whether the write's files are among those {@link #written}. */
  boolean records(String instant) {
    return recorded.contains(instant);
  }

  /** Files that the cleaner has removed since the snapshot, or is about to. */
  Set<DataFile> cleaned() {
    return cleaned;
  }

  /** The file groups that were no longer part of the table at the snapshot. */
  Set<DataFile.Group> replaced() {
    return replaced;
  }

  /** File groups that later writes found alive, each with a bound on its slice's instant. */
  Map<DataFile.Group, String> leastBaseInstants() {
    return leastBaseInstants;
  }

  private void addCommitted(String instant, Commit commit) {
    replaced.addAll(commit.replaced());
    for (HoodieWriteStat write : commit.writes()) {
      if (write.getPath().endsWith(EXTERNAL_FILE_SUFFIX)) {
        throw new Refusal(
            "its Hudi metadata points at another format's data files, as XTable writes it. Mirror"
                + " the table in the format that writes those files.");
      }
      recorded.add(instant);
      DataFile.parse(write.getPath())
          .ifPresent(file -> written.merge(file, write.getFileSizeInBytes(), Math::max));
    }
  }

  private void addLater(List<Timeline.Entry> later, Collection<String> cleanPlans)
      throws IOException {
    if (cleanPlans.isEmpty()) {
      return;
    }
    for (String plan : cleanPlans) {
      addCleaned(plan);
    }
    // An earlier clean's plan may be archived by now, but what it removed shows in these commits.
    Set<DataFile.Group> writtenLater = new HashSet<>();
    for (Timeline.Entry entry : later) {
      Commit commit = Commit.read(folder, entry);
      for (HoodieWriteStat write : commit.writes()) {
        DataFile.Group group = new DataFile.Group(write.getPartitionPath(), write.getFileId());
        String previous = write.getPrevCommit();
        if (writtenLater.add(group) && previous != null && committed.covers(previous)) {
          leastBaseInstants.put(group, previous);
        }
      }
      commit.replaced().stream()
          .filter(group -> !writtenLater.contains(group))
          .forEach(group -> leastBaseInstants.put(group, ""));
    }
  }

  private void addCleaned(String planFile) throws IOException {
    byte[] content = folder.read(planFile);
    if (content.length == 0) {
      return;
    }
    HoodieCleanerPlan plan =
        TimelineMetadataUtils.deserializeAvroMetadata(
            new ByteArrayInputStream(content), HoodieCleanerPlan.class);
    plan.getFilePathsToBeDeletedPerPartition()
        .forEach(
            (partition, files) -> {
              for (HoodieCleanFileInfo file : files) {
                String path = file.getFilePath();
                DataFile.parse(partition, path.substring(path.lastIndexOf('/') + 1))
                    .ifPresent(cleaned::add);
              }
            });
  }
}
