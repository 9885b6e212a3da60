package io.lakesync.sandbox;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * The folder of one sandbox process. It lies beside the deep store, which all of a cluster's
 * processes share.
 */
final class SandboxFolder implements AutoCloseable {
  private static final int REMOVAL_ATTEMPTS = 20;

  private final Path root;
  private final Path own;
  private final boolean temporary;
  private final FileChannel lock;

  SandboxFolder(SandboxOptions options) throws IOException {
    temporary = options.dir().isEmpty();
    root =
        temporary
            ? Files.createTempDirectory("lakesync-sandbox-")
            : options.dir().orElseThrow().toAbsolutePath().normalize();
    own = Files.createDirectories(root.resolve(options.name()));
    lock = FileChannel.open(resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (lock.tryLock() == null) {
      lock.close();
      throw new SandboxStartException(
          "Another sandbox is running in " + own + ". Stop it, or choose another --dir or --name.");
    }
  }

  Path resolve(String name) {
    return own.resolve(name);
  }

  Path deepStore() {
    return root.resolve("deep.store");
  }

  Path log() {
    return resolve("pinot.log");
  }

  boolean temporary() {
    return temporary;
  }

  /** Removes a temporary folder. Pinot may still be writing in it, hence the further attempts. */
  @Override
  public void close() throws IOException {
    lock.close();
    for (int attempt = 1; temporary && Files.exists(root); attempt++) {
      try (Stream<Path> paths = Files.walk(root)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(path);
        }
      } catch (IOException | UncheckedIOException e) {
        if (attempt == REMOVAL_ATTEMPTS) {
          throw e;
        }
      }
    }
  }
}
