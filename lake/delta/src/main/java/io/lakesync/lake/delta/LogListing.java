package io.lakesync.lake.delta;

import io.lakesync.lake.common.Refusal;
import io.lakesync.lake.storage.StoredFile;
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

/** A log's commits, complete checkpoints and checksums, by version. Other files are optional. */
final class LogListing {
  private static final Pattern NAME = Pattern.compile("(00\\d{18})\\.(.+)");
  private static final Pattern WHOLE_CHECKPOINT =
      Pattern.compile("checkpoint\\.(parquet|[^.]+\\.(json|parquet))");
  private static final Pattern CHECKPOINT_PART =
      Pattern.compile("checkpoint\\.\\d{10}\\.(\\d{10})\\.parquet");

  private final NavigableMap<Long, StoredFile> commits = new TreeMap<>();
  private final NavigableMap<Long, List<StoredFile>> checkpoints = new TreeMap<>();
  private final NavigableMap<Long, StoredFile> checksums = new TreeMap<>();
  private final Map<String, List<StoredFile>> partsSoFar = new HashMap<>();

  /**
   * The files that make up one version.
   *
   * @param commit the version's own, which a checkpoint may stand in for
   * @param checkpoint the parts of the newest one, if there is any
   * @param commits those after the checkpoint, oldest first
   */
  record Segment(
      long version,
      StoredFile commit,
      List<StoredFile> checkpoint,
      List<StoredFile> commits,
      Optional<StoredFile> checksum) {
    List<StoredFile> actionFiles() {
      return Stream.concat(checkpoint.stream(), commits.stream()).toList();
    }
  }

  LogListing(List<StoredFile> files) {
    for (StoredFile file : files) {
      Matcher name = NAME.matcher(file.name());
      if (name.matches()) {
        add(Long.parseLong(name.group(1)), name.group(2), file);
      }
    }
  }

  private void add(long version, String suffix, StoredFile file) {
    if (suffix.equals("json")) {
      commits.put(version, file);
    } else if (file.size() > 0) {
      addSummary(version, suffix, file);
    }
  }

  private void addSummary(long version, String suffix, StoredFile file) {
    Matcher part = CHECKPOINT_PART.matcher(suffix);
    if (suffix.equals("crc")) {
      checksums.put(version, file);
    } else if (WHOLE_CHECKPOINT.matcher(suffix).matches()) {
      checkpoints.put(version, List.of(file));
    } else if (part.matches()) {
      long count = Long.parseLong(part.group(1));
      List<StoredFile> parts =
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

  /** The files of the version with this number, or else of the latest. */
  Segment segment(Optional<Long> number) {
    long latest = latest();
    long version = number.orElse(latest);
    if (version > latest) {
      throw new Refusal("it has no version " + version + ". Choose one up to " + latest + ".");
    }
    Map.Entry<Long, List<StoredFile>> checkpoint = checkpoints.floorEntry(version);
    long base = checkpoint == null ? -1 : checkpoint.getKey();
    List<StoredFile> after = new ArrayList<>();
    for (long next = base + 1; next <= version; next++) {
      after.add(commit(next, version));
    }
    return new Segment(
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
                new Refusal(
                    "no table was found there, as _delta_log is missing or has no commits. Check"
                        + " that the URI is the table's root."));
  }

  private StoredFile commit(long number, long wanted) {
    StoredFile commit = commits.get(number);
    if (commit == null) {
      throw new Refusal(
          "version %s needs commit %s, which is missing from its log. Restore the files in _delta_log, or mirror a version that the log still has."
              .formatted(wanted, number));
    }
    if (commit.size() == 0) {
      throw new Refusal(
          "the commit %s is empty. If it is still being written, the next sync will read it; otherwise restore it."
              .formatted(commit.name()));
    }
    return commit;
  }
}
