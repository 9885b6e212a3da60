package io.lakesync.lake.delta.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.delta.kernel.utils.FileStatus;
import io.lakesync.lake.common.CanonicalJsonCodec;
import io.lakesync.lake.common.ContentDigest;
import io.lakesync.lake.delta.kernel.LogListingKernelEngine;
import io.lakesync.lake.storage.ListedFile;
import io.lakesync.lake.storage.TableStorage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.RemoteFileChangedException;

/**
 * What Kernel sees of {@code _delta_log} while it resolves one version. Each method keeps Kernel
 * from a fault that it would make with the folder itself.
 */
final class LogFolderViewForKernel implements LogListingKernelEngine.LogFolder {
  private static final int DIGITS = 20;
  private static final Pattern COMMIT = Pattern.compile("00\\d{18}\\.json");
  private static final Pattern COMPACTION =
      Pattern.compile("(00\\d{18})\\.(00\\d{18})\\.compacted\\.json");
  private static final Pattern CHECKPOINT_OR_CHECKSUM =
      Pattern.compile("00\\d{18}\\.(crc|checkpoint\\.[^.]+\\.(json|parquet))");
  private static final Pattern CHECKPOINT_PART =
      Pattern.compile("(00\\d{18})\\.checkpoint(?:\\.\\d{10}\\.(\\d{10}))?\\.parquet");

  /** Well within the week for which a table keeps its remove actions by default. */
  private static final Duration MAX_COMPACTION_SPAN = Duration.ofDays(1);

  private final TableStorage storage;
  private final Path folder;
  private final boolean firstCommitIsStaged;

  /** The real files behind each name that Kernel sees. */
  private final NavigableMap<String, List<ListedFile>> shown = new TreeMap<>();

  private long listedFrom = Long.MAX_VALUE;

  LogFolderViewForKernel(TableStorage storage, Path folder, boolean firstCommitIsStaged) {
    this.storage = storage;
    this.folder = folder;
    this.firstCommitIsStaged = firstCommitIsStaged;
  }

  static String commitName(long version) {
    return String.format(Locale.ROOT, "%020d.json", version);
  }

  /**
   * The version in {@code _last_checkpoint}, if the log reaches it. Kernel would ask unreachable
   * storage for this file three times, sleep for three seconds if it is empty, and search back from
   * a version that does not exist, however high.
   */
  Optional<Long> checkpointHint() throws IOException {
    long hint;
    try (InputStream in = storage.fileSystem(folder).open(new Path(folder, "_last_checkpoint"))) {
      String json = new String(in.readAllBytes(), UTF_8);
      hint = CanonicalJsonCodec.read(json, JsonNode.class).path("version").asLong();
    } catch (FileNotFoundException | RemoteFileChangedException | UncheckedIOException e) {
      return Optional.empty();
    }
    return hint > 0 && filesFrom(hint).hasNext() ? Optional.of(hint) : Optional.empty();
  }

  /**
   * Lists the storage at most twice. Kernel searches back for a checkpoint in steps of 1,000
   * versions, and would list the whole folder at each step.
   */
  void listBackTo(long version) throws IOException {
    if (version < listedFrom) {
      list(listedFrom == Long.MAX_VALUE ? version : 0);
    }
  }

  long listedFrom() {
    return listedFrom;
  }

  /** Changes with the name, size, time or etag of any file that has been listed. */
  String digest() {
    return ContentDigest.of(shown.toString());
  }

  @Override
  public Iterator<FileStatus> filesFrom(long version) throws IOException {
    listBackTo(version);
    return shown.tailMap(prefix(version)).keySet().stream()
        .map(name -> FileStatus.of(folder + "/" + name, 1, 0))
        .iterator();
  }

  /** The real files behind one that Kernel has chosen. */
  List<ListedFile> realFiles(String shownName) {
    return shown.getOrDefault(shownName, List.of());
  }

  boolean hasCommit(long version) {
    return !realFiles(commitName(version)).isEmpty();
  }

  /** The newest version that has a commit or a checkpoint. */
  Optional<Long> latestVersion() {
    return versions(shown.keySet().stream().filter(COMMIT.asMatchPredicate())).max(Long::compare);
  }

  Optional<Long> latestCheckpointUpTo(long version) {
    return checkpoints().filter(checkpoint -> checkpoint <= version).max(Long::compare);
  }

  private void list(long from) throws IOException {
    List<ListedFile> files;
    try {
      files = storage.filesAfter(folder, prefix(from));
    } catch (FileNotFoundException e) {
      files = List.of();
    }
    listedFrom = from;
    shown.clear();
    files.stream()
        .filter(LogFolderViewForKernel::isUsable)
        .collect(groupingBy(LogFolderViewForKernel::shownName))
        .forEach(
            (name, parts) -> {
              if (parts.size() == partCount(parts.get(0))) {
                shown.put(name, parts);
              }
            });
    shown.keySet().stream().filter(this::mayHideAnAction).toList().forEach(shown::remove);
    if (firstCommitIsStaged) {
      // Kernel finds no table in an empty log, whatever the catalog knows.
      shown.putIfAbsent(commitName(0), List.of());
    }
    // Kernel demands the commit of a checkpoint's own version, though it does not read it.
    checkpoints().toList().forEach(version -> shown.putIfAbsent(commitName(version), List.of()));
  }

  /**
   * Whether this is a compaction that may differ from its commits. One that is older than any of
   * them is left from an earlier log. One that was written long after may lack remove actions:
   * Kernel drops those that have expired, even if an earlier log file still adds their data files.
   */
  private boolean mayHideAnAction(String name) {
    Matcher range = COMPACTION.matcher(name);
    if (!range.matches()) {
      return false;
    }
    long written = realFiles(name).get(0).modified();
    return !LongStream.rangeClosed(Long.parseLong(range.group(1)), Long.parseLong(range.group(2)))
        .allMatch(
            version ->
                realFiles(commitName(version)).stream()
                    .map(commit -> written - commit.modified())
                    .anyMatch(age -> age >= 0 && age <= MAX_COMPACTION_SPAN.toMillis()));
  }

  /**
   * Kernel fails on some stray names, such as {@code <version>.tmp.json}. It would also take an
   * empty compaction file for commits that changed nothing.
   */
  private static boolean isUsable(ListedFile file) {
    if (COMMIT.matcher(file.name()).matches()) {
      return true;
    }
    Matcher range = COMPACTION.matcher(file.name());
    return file.size() > 0
        && (CHECKPOINT_OR_CHECKSUM.matcher(file.name()).matches()
            || CHECKPOINT_PART.matcher(file.name()).matches()
            || (range.matches() && range.group(1).compareTo(range.group(2)) < 0));
  }

  /**
   * Shows a classic checkpoint, of one part or several, under one name in the style of a V2
   * checkpoint. Kernel would spell the parts' names with the digits of the JVM's locale, and then
   * not find them.
   */
  private static String shownName(ListedFile file) {
    Matcher part = CHECKPOINT_PART.matcher(file.name());
    return part.matches() ? part.replaceFirst("$1.checkpoint.parts$2.parquet") : file.name();
  }

  private static long partCount(ListedFile file) {
    Matcher part = CHECKPOINT_PART.matcher(file.name());
    return part.matches() && part.group(2) != null ? Long.parseLong(part.group(2)) : 1;
  }

  private Stream<Long> checkpoints() {
    return versions(shown.keySet().stream().filter(name -> name.contains(".checkpoint.")));
  }

  private static Stream<Long> versions(Stream<String> names) {
    return names.map(name -> Long.parseLong(name.substring(0, DIGITS)));
  }

  static String prefix(long version) {
    return commitName(version).substring(0, DIGITS);
  }
}
