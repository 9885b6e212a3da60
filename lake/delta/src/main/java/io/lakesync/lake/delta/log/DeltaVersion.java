package io.lakesync.lake.delta.log;

import io.delta.kernel.utils.FileStatus;
import java.util.List;

/**
 * One version of a table, before its data files are listed.
 *
 * @param fingerprint identifies the version's commit. A later checkpoint or compaction does not
 *     change it
 * @param log the version's commit files, compacted commits and checkpoint parts, newest first
 */
public record DeltaVersion(
    DeltaLogSegment segment, String fingerprint, DeltaMetadata metadata, List<FileStatus> log) {
  public long number() {
    return segment.version();
  }
}
