package io.lakesync.executor.task;

import io.lakesync.lake.api.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.minion.MinionContext;

/**
 * A folder for work in progress. It holds rows, so it must not outlast its task: it lies in the
 * minion's data folder, which Pinot empties at start.
 */
record Scratch(Path path) implements AutoCloseable {
  static Scratch create() throws IOException {
    return new Scratch(Files.createTempDirectory(Files.createDirectories(root()), "task-"));
  }

  /** The location, with this folder as the place for whatever its reader spills. */
  Location lentTo(Location location) {
    Map<String, String> options = new HashMap<>(location.options());
    options.put("lakesync.scratch", path.toString());
    return new Location(location.uri(), options);
  }

  @Override
  public void close() throws IOException {
    FileUtils.deleteDirectory(path.toFile());
  }

  private static Path root() {
    return MinionContext.getInstance().getDataDir().toPath().resolve("lakesync");
  }
}
