package io.lakesync.benchmarks;

import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.TableDefinition;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs a program of {@code benchmarks/in-pinot} in a child JVM with Pinot's class path. */
final class PinotClasspathLauncher {
  /**
   * A server's usual JIT compiler and collector, in place of the tests' options for a quick start.
   */
  static final List<String> FULL_SPEED =
      List.of("-XX:TieredStopAtLevel=4", "-XX:-UseSerialGC", "-XX:+UseG1GC");

  private static final String MODULE = "benchmarks/in-pinot";

  private PinotClasspathLauncher() {}

  static List<Path> jar() {
    return PinotHome.jarOf(MODULE);
  }

  /** Writes a mirror's schema and table config to a new folder, as a program's input. */
  static Path job(TableDefinition mirror) throws IOException {
    Path folder = Checkout.folder("job");
    Files.writeString(folder.resolve("schema.json"), mirror.schema().toString());
    Files.writeString(folder.resolve("table.json"), mirror.config().toString());
    return folder;
  }

  /** Runs a program on the oldest Pinot, and returns its standard output. */
  static String run(String program, String... arguments) throws IOException {
    return run(PinotHome.oldest(), program, arguments);
  }

  static String run(PinotHome pinot, String program, String... arguments) throws IOException {
    List<Path> jars = new ArrayList<>(jar());
    jars.addAll(PinotHome.jarOf("integration-tests/builders"));
    String libraries = Files.readString(Checkout.ROOT.resolve(MODULE).resolve("target/classpath"));
    Stream.of(libraries.split(File.pathSeparator)).map(Path::of).forEach(jars::add);
    ChildProcess.Outcome outcome =
        pinot.run(jars, FULL_SPEED, "io.lakesync.benchmarks.pinot." + program, arguments).outcome();
    if (outcome.exit() != 0) {
      throw new IllegalStateException(program + " failed: " + outcome.err());
    }
    return outcome.out();
  }
}
