package io.lakesync.executor.task;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import io.lakesync.lake.api.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.minion.MinionContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A task's temporary folder. It holds table rows, so it must not outlast the task. It lies in the
 * minion's data folder, which Pinot empties at start, in case the minion crashes.
 */
record ScratchFolder(Path path) implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ScratchFolder.class);

  static ScratchFolder create() throws IOException {
    return new ScratchFolder(Files.createTempDirectory(Files.createDirectories(root()), "task-"));
  }

  /** Returns the location with this folder set as the place where its reader spills to disk. */
  Location asSpillFolderOf(Location location) {
    Map<String, String> options = new HashMap<>(location.options());
    options.put("lakesync.scratch", path.toString());
    return new Location(location.uri(), options);
  }

  /**
   * Truncates the files before deleting them. A failed builder may have left some open or mapped,
   * and those would otherwise keep their disk space.
   */
  @Override
  public void close() throws IOException {
    try (Stream<Path> paths = Files.walk(path)) {
      for (Path file : paths.filter(p -> Files.isRegularFile(p, NOFOLLOW_LINKS)).toList()) {
        Files.newOutputStream(file, WRITE, TRUNCATE_EXISTING).close();
      }
    } catch (IOException | UncheckedIOException e) {
      LOG.debug("Could not empty every file in {}; its writer may have just deleted it", path, e);
    }
    FileUtils.deleteDirectory(path.toFile());
  }

  static Path root() {
    return MinionContext.getInstance().getDataDir().toPath().resolve("lakesync");
  }
}
