package io.lakesync.core.isolation;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Unpacks the jars that travel inside the plugin jar. */
final class NestedJarExtractor {
  private static final String FOLDER = "META-INF/lakesync/lib";

  private NestedJarExtractor() {}

  /** Copies them to a new folder that only this user can read or change. */
  static List<Path> unpack() throws IOException, URISyntaxException {
    Path pluginJar =
        Path.of(
            NestedJarExtractor.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path target = Files.createTempDirectory("lakesync-lib-");
    List<Path> jars = new ArrayList<>();
    try (FileSystem zip = FileSystems.newFileSystem(pluginJar);
        Stream<Path> nested = Files.list(zip.getPath(FOLDER))) {
      for (Path jar : nested.sorted().toList()) {
        jars.add(Files.copy(jar, target.resolve(jar.getFileName().toString())));
      }
    }
    return jars;
  }

  /**
   * Unlinks them. A loader that holds them open reads on, and however the process ends, nothing is
   * left behind. Where the system forbids that, they go when the JVM exits.
   */
  static void unlink(List<Path> jars) {
    File folder = requireNonNull(jars.get(0).getParent()).toFile();
    folder.deleteOnExit();
    for (Path jar : jars) {
      if (!jar.toFile().delete()) {
        jar.toFile().deleteOnExit();
      }
    }
    folder.delete();
  }
}
