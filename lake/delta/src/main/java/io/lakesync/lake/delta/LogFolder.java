package io.lakesync.lake.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.lake.common.Json;
import io.lakesync.lake.storage.Storage;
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
 * Finds a version's files in {@code _delta_log}. Kernel would list the whole folder every time,
 * wait out dead storage four times over, and spell versions in the digits of the JVM's locale.
 */
final class LogFolder {
  private final Storage storage;
  private final Path path;

  LogFolder(Storage storage) {
    this.storage = storage;
    this.path = new Path(storage.root(), "_delta_log");
  }

  Path path() {
    return path;
  }

  /** The files of the version with this number, or else of the latest. */
  LogListing.Segment segment(Optional<Long> number) throws IOException {
    long hint = checkpointHint();
    long last = number.orElse(Long.MAX_VALUE);
    if (hint > 0 && hint <= last) {
      LogListing recent = listFrom(hint);
      if (recent.hasCheckpointUpTo(last)) {
        return recent.segment(number);
      }
    }
    return listFrom(0).segment(number);
  }

  /** When a version's commit file was written, unless the log has been cleaned of it. */
  Optional<Instant> committedAt(long version) throws IOException {
    Path commit = new Path(path, String.format(Locale.ROOT, "%020d.json", version));
    try {
      long millis = storage.fileSystem(path).getFileStatus(commit).getModificationTime();
      return Optional.of(Instant.ofEpochMilli(millis));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }

  /** It only shortens the listing, so one that is absent or being rewritten counts as zero. */
  private long checkpointHint() throws IOException {
    try (InputStream in = storage.fileSystem(path).open(new Path(path, "_last_checkpoint"))) {
      return Json.read(new String(in.readAllBytes(), UTF_8), JsonNode.class)
          .path("version")
          .asLong();
    } catch (FileNotFoundException | RemoteFileChangedException | UncheckedIOException e) {
      return 0;
    }
  }

  private LogListing listFrom(long version) throws IOException {
    try {
      return new LogListing(storage.filesAfter(path, String.format(Locale.ROOT, "%020d", version)));
    } catch (FileNotFoundException e) {
      return new LogListing(List.of());
    }
  }
}
