package io.lakesync.testing;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The places in the working copy that the tests run from and write to. */
public final class Checkout {
  public static final Path ROOT =
      Path.of(System.getProperty("lakesync.checkout", ".")).toAbsolutePath().normalize();

  /** What {@code bin/lakesync} runs from. */
  public static final Path DISTRIBUTION = ROOT.resolve("distribution/target/lakesync");

  public static final Path PLUGIN_JAR = DISTRIBUTION.resolve("plugin/pinot-lakesync.jar");

  /** This run's tables and logs. They stay until {@code mvn clean}, to explain a failure. */
  private static final Path WORK =
      ROOT.resolve(
          "integration-tests/target/run-"
              + System.currentTimeMillis()
              + "-"
              + ProcessHandle.current().pid());

  private static final AtomicInteger FOLDERS = new AtomicInteger();

  private Checkout() {}

  /** A new, empty folder. */
  public static Path folder(String name) {
    return Unchecked.get(
        () -> Files.createDirectories(WORK.resolve(FOLDERS.incrementAndGet() + "-" + name)));
  }

  /** The files under a folder, at any depth, in the order of their names. */
  public static List<Path> files(Path folder) {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The classes and libraries of a module under {@code integration-tests}. */
  public static String classPath(String module) {
    Path target = target(module);
    return target.resolve("classes")
        + File.pathSeparator
        + Unchecked.get(() -> Files.readString(target.resolve("classpath")));
  }

  static Path target(String module) {
    return ROOT.resolve("integration-tests").resolve(module).resolve("target");
  }
}
