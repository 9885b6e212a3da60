package io.lakesync.lake.hudi.slices;

import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.hudi.table.HudiDataFile;
import io.lakesync.lake.hudi.table.HudiTableFolder;
import io.lakesync.lake.hudi.timeline.ActiveTimeline;
import io.lakesync.lake.hudi.timeline.CommitMetadata;
import io.lakesync.lake.hudi.timeline.CommittedInstants;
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
 * What the timeline records about a snapshot's files: which were written, replaced or cleaned. A
 * listing of the folders alone cannot tell a lost or cleaned file from one that never existed.
 */
final class TimelineFileHistory {
  private static final String EXTERNAL_FILE_SUFFIX = "_hudiext";

  private final HudiTableFolder folder;
  private final CommittedInstants committed;
  private final Map<HudiDataFile, Long> written = new HashMap<>();
  private final Set<String> recorded = new HashSet<>();
  private final Set<HudiDataFile> cleaned = new HashSet<>();
  private final Set<HudiDataFile.FileGroup> replaced = new HashSet<>();
  private final Map<HudiDataFile.FileGroup, String> leastBaseInstants = new HashMap<>();

  private TimelineFileHistory(HudiTableFolder folder, CommittedInstants committed) {
    this.folder = folder;
    this.committed = committed;
  }

  /**
   * List the timeline after the data files, so that it includes any clean that ran during their
   * listing.
   */
  static TimelineFileHistory read(
      HudiTableFolder folder, CommittedInstants committed, ActiveTimeline timeline)
      throws IOException {
    TimelineFileHistory history = new TimelineFileHistory(folder, committed);
    List<ActiveTimeline.CompletedWrite> later = new ArrayList<>();
    for (ActiveTimeline.CompletedWrite entry : timeline.completed().values()) {
      if (committed.covers(entry.instant())) {
        history.addCommitted(entry.instant(), CommitMetadata.read(folder, entry));
      } else {
        later.add(entry);
      }
    }
    if (!later.isEmpty()) {
      history.addLater(later, timeline.cleanPlansAfter(later.get(0).instant()));
    }
    return history;
  }

  /**
   * The files that the snapshot's active commits wrote, each with its length after those commits.
   */
  Map<HudiDataFile, Long> written() {
    return written;
  }

  /** Whether {@link #written} includes the files of the write with this instant. */
  boolean hasFilesOf(String instant) {
    return recorded.contains(instant);
  }

  /** The files that the cleaner has removed since the snapshot, or plans to remove. */
  Set<HudiDataFile> cleaned() {
    return cleaned;
  }

  /** The file groups that had been replaced by the time of the snapshot. */
  Set<HudiDataFile.FileGroup> replaced() {
    return replaced;
  }

  /**
   * File groups that later writes show to have existed in the snapshot, each with the earliest
   * instant that its file slice can have.
   */
  Map<HudiDataFile.FileGroup, String> leastBaseInstants() {
    return leastBaseInstants;
  }

  private void addCommitted(String instant, CommitMetadata commit) {
    replaced.addAll(commit.replaced());
    for (HoodieWriteStat write : commit.writes()) {
      if (write.getPath().endsWith(EXTERNAL_FILE_SUFFIX)) {
        throw new ReadRefusedException(
            "its Hudi metadata points at another format's data files, as XTable writes it. Mirror"
                + " the table in the format that writes those files.");
      }
      recorded.add(instant);
      HudiDataFile.parse(write.getPath())
          .ifPresent(file -> written.merge(file, write.getFileSizeInBytes(), Math::max));
    }
  }

  private void addLater(List<ActiveTimeline.CompletedWrite> later, Collection<String> cleanPlans)
      throws IOException {
    if (cleanPlans.isEmpty()) {
      return;
    }
    for (String plan : cleanPlans) {
      addCleaned(plan);
    }
    // An earlier clean's plan may be archived by now. The later commits still show which file
    // slices existed, and so reveal any that such a clean removed.
    Set<HudiDataFile.FileGroup> writtenLater = new HashSet<>();
    for (ActiveTimeline.CompletedWrite entry : later) {
      CommitMetadata commit = CommitMetadata.read(folder, entry);
      for (HoodieWriteStat write : commit.writes()) {
        HudiDataFile.FileGroup group =
            new HudiDataFile.FileGroup(write.getPartitionPath(), write.getFileId());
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
                HudiDataFile.parse(partition, path.substring(path.lastIndexOf('/') + 1))
                    .ifPresent(cleaned::add);
              }
            });
  }
}
