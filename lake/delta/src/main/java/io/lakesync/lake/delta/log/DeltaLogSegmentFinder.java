package io.lakesync.lake.delta.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.lake.common.CanonicalJson;
import io.lakesync.lake.storage.TableStorage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.RemoteFileChangedException;

/**
 * Lists {@code _delta_log} to find the files of a version. Kernel's listing is not used, because it
 * lists the whole folder every time, waits four times as long for unreachable storage, and formats
 * versions with the digits of the JVM's locale.
 */
public final class DeltaLogSegmentFinder {
  private final TableStorage storage;
  private final Path path;

  public DeltaLogSegmentFinder(TableStorage storage) {
    this.storage = storage;
    this.path = new Path(storage.root(), "_delta_log");
  }

  Path path() {
    return path;
  }

  /** The log files of the version with this number, or else of the latest version. */
  DeltaLogListing.LogSegment logSegment(Optional<Long> number) throws IOException {
    long hint = checkpointHint();
    long last = number.orElse(Long.MAX_VALUE);
    if (hint > 0 && hint <= last) {
      DeltaLogListing recent = listFrom(hint);
      if (recent.hasCheckpointUpTo(last)) {
        return recent.logSegment(number);
      }
    }
    return listFrom(0).logSegment(number);
  }

  /** When a version's commit file was written. Empty if log cleanup has removed the file. */
  public Optional<Instant> committedAt(long version) throws IOException {
    Path commit = new Path(path, String.format(Locale.ROOT, "%020d.json", version));
    try {
      long millis = storage.fileSystem(path).getFileStatus(commit).getModificationTime();
      return Optional.of(Instant.ofEpochMilli(millis));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }

  /**
   * The version in {@code _last_checkpoint}. It only shortens the listing, so a file that is
   * missing or being rewritten counts as version 0.
   */
  private long checkpointHint() throws IOException {
    try (InputStream in = storage.fileSystem(path).open(new Path(path, "_last_checkpoint"))) {
      return CanonicalJson.read(new String(in.readAllBytes(), UTF_8), JsonNode.class)
          .path("version")
          .asLong();
    } catch (FileNotFoundException | RemoteFileChangedException | UncheckedIOException e) {
      return 0;
    }
  }

  private DeltaLogListing listFrom(long version) throws IOException {
    try {
      return new DeltaLogListing(
          storage.filesAfter(path, String.format(Locale.ROOT, "%020d", version)));
    } catch (FileNotFoundException e) {
      return new DeltaLogListing(List.of());
    }
  }
}
