package io.lakesync.lake.delta.log;

import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.storage.ListedFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A listing of {@code _delta_log}, sorted by version into commits, complete checkpoints and
 * checksum files. Any other file is ignored.
 */
final class DeltaLogListing {
  private static final Pattern NAME = Pattern.compile("(00\\d{18})\\.(.+)");
  private static final Pattern WHOLE_CHECKPOINT =
      Pattern.compile("checkpoint\\.(parquet|[^.]+\\.(json|parquet))");
  private static final Pattern CHECKPOINT_PART =
      Pattern.compile("checkpoint\\.\\d{10}\\.(\\d{10})\\.parquet");

  private final NavigableMap<Long, ListedFile> commits = new TreeMap<>();
  private final NavigableMap<Long, List<ListedFile>> checkpoints = new TreeMap<>();
  private final NavigableMap<Long, ListedFile> checksums = new TreeMap<>();
  private final Map<String, List<ListedFile>> partsSoFar = new HashMap<>();

  /**
   * The log files that make up one version.
   *
   * @param commit the version's own commit file, even if a checkpoint makes reading it unnecessary
   * @param checkpoint the parts of the newest checkpoint up to the version, if there is one
   * @param commits the commit files after the checkpoint, oldest first
   */
  record LogSegment(
      long version,
      ListedFile commit,
      List<ListedFile> checkpoint,
      List<ListedFile> commits,
      Optional<ListedFile> checksum) {
    List<ListedFile> actionFiles() {
      return Stream.concat(checkpoint.stream(), commits.stream()).toList();
    }
  }

  DeltaLogListing(List<ListedFile> files) {
    for (ListedFile file : files) {
      Matcher name = NAME.matcher(file.name());
      if (name.matches()) {
        add(Long.parseLong(name.group(1)), name.group(2), file);
      }
    }
  }

  private void add(long version, String suffix, ListedFile file) {
    if (suffix.equals("json")) {
      commits.put(version, file);
    } else if (file.size() > 0) {
      addCheckpointOrChecksum(version, suffix, file);
    }
  }

  private void addCheckpointOrChecksum(long version, String suffix, ListedFile file) {
    Matcher part = CHECKPOINT_PART.matcher(suffix);
    if (suffix.equals("crc")) {
      checksums.put(version, file);
    } else if (WHOLE_CHECKPOINT.matcher(suffix).matches()) {
      checkpoints.put(version, List.of(file));
    } else if (part.matches()) {
      long count = Long.parseLong(part.group(1));
      List<ListedFile> parts =
          partsSoFar.computeIfAbsent(version + "/" + count, key -> new ArrayList<>());
      parts.add(file);
      if (parts.size() == count) {
        checkpoints.put(version, parts);
      }
    }
  }

  boolean hasCheckpointUpTo(long version) {
    return checkpoints.floorKey(version) != null;
  }

  /** The log files of the version with this number, or else of the latest version. */
  LogSegment logSegment(Optional<Long> number) {
    long latest = latest();
    long version = number.orElse(latest);
    if (version > latest) {
      throw new ReadRefusedException(
          "it has no version " + version + ". Choose one up to " + latest + ".");
    }
    Map.Entry<Long, List<ListedFile>> checkpoint = checkpoints.floorEntry(version);
    long base = checkpoint == null ? -1 : checkpoint.getKey();
    List<ListedFile> after = new ArrayList<>();
    for (long next = base + 1; next <= version; next++) {
      after.add(commit(next, version));
    }
    return new LogSegment(
        version,
        commit(version, version),
        checkpoint == null ? List.of() : checkpoint.getValue(),
        after,
        Optional.ofNullable(checksums.subMap(base, true, version, true).lastEntry())
            .map(Map.Entry::getValue));
  }

  private long latest() {
    return Stream.concat(commits.keySet().stream(), checkpoints.keySet().stream())
        .max(Long::compare)
        .orElseThrow(
            () ->
                new ReadRefusedException(
                    "no table was found there, as _delta_log is missing or has no commits. Check"
                        + " that the URI is the table's root."));
  }

  private ListedFile commit(long number, long requested) {
    ListedFile commit = commits.get(number);
    if (commit == null) {
      throw new ReadRefusedException(
          "version %s needs commit %s, which is missing from its log. Restore the files in _delta_log, or mirror a version that the log still has."
              .formatted(requested, number));
    }
    if (commit.size() == 0) {
      throw new ReadRefusedException(
          "the commit %s is empty. If it is still being written, the next sync will read it; otherwise restore it."
              .formatted(commit.name()));
    }
    return commit;
  }
}
