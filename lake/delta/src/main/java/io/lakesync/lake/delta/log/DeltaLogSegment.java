package io.lakesync.lake.delta.log;

import io.lakesync.lake.storage.ListedFile;
import java.util.List;
import java.util.Optional;

/**
 * The log files that make up one version. Their names are relative to {@code _delta_log}.
 *
 * @param commit the version's own commit file, even if a checkpoint makes reading it unnecessary
 * @param actionFiles the commits, compacted commits and checkpoint parts to replay, newest first
 * @param uncompactedFiles the same, with each compaction's own commits in its place
 * @param checksum the newest checksum file of those files' versions
 */
public record DeltaLogSegment(
    long version,
    ListedFile commit,
    List<ListedFile> actionFiles,
    List<ListedFile> uncompactedFiles,
    Optional<ListedFile> checksum) {}
