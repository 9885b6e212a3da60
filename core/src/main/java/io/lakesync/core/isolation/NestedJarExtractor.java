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

/** Extracts the jars that are nested in the plugin jar. */
final class NestedJarExtractor {
  private static final String FOLDER = "META-INF/lakesync/lib";

  private NestedJarExtractor() {}

  /** Copies the jars to a new temporary folder that only this user can read or change. */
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
   * Deletes the extracted files. A class loader that has them open can still read them, and nothing
   * is left behind however the process ends. If the system cannot delete open files, they are
   * deleted when the JVM exits.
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
