package io.lakesync.it.operator;

import io.lakesync.it.Prerequisites;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Programs that a test needs and Maven cannot supply. */
final class Programs {
  private Programs() {}

  /** Its path, from the PATH. */
  static String find(String name) {
    Optional<Path> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst();
    Prerequisites.require(found.isPresent(), name + " is not on the PATH");
    return found.orElseThrow().toString();
  }
}
