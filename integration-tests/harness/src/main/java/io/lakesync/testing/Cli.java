package io.lakesync.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The packaged {@code bin/lakesync}, run in an odd time zone. */
public final class Cli {
  /** Half an hour off the hour, with summer time. */
  private static final String TIME_ZONE = "-Duser.timezone=America/St_Johns";

  private static final String LAUNCHER = "bin/lakesync";

  private Cli() {}

  /** Runs a command against a controller, to its end. */
  public static ChildProcess.Outcome run(Pinot pinot, String... arguments) {
    return start(pinot, arguments).outcome();
  }

  /** Runs a command to its end. */
  public static ChildProcess.Outcome run(String... arguments) {
    return start(Checkout.folder("cli"), "512m", Map.of(), List.of(arguments)).outcome();
  }

  /** Starts a command against a controller. */
  public static ChildProcess start(Pinot pinot, String... arguments) {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.addAll(List.of("--controller", pinot.url()));
    return start(Checkout.folder("cli"), "512m", Map.of(), command);
  }

  /** Starts a command, with a folder as its working and temporary directory. */
  public static ChildProcess start(
      Path folder, String heap, Map<String, String> environment, List<String> arguments) {
    return start(Checkout.DISTRIBUTION, folder, heap, environment, arguments);
  }

  /** Lays out a copy of the distribution that has the sandbox and lacks the plugin jar. */
  static Path distributionWithoutPlugin() {
    Path home = Checkout.folder("no-plugin");
    Unchecked.run(
        () -> {
          Files.createDirectory(home.resolve("bin"));
          // The launcher would follow a link back to the whole distribution.
          Files.copy(
              Checkout.DISTRIBUTION.resolve(LAUNCHER),
              home.resolve(LAUNCHER),
              StandardCopyOption.COPY_ATTRIBUTES);
          Files.createSymbolicLink(
              home.resolve("sandbox"), Checkout.DISTRIBUTION.resolve("sandbox"));
        });
    return home;
  }

  static ChildProcess start(
      Path distribution,
      Path folder,
      String heap,
      Map<String, String> environment,
      List<String> arguments) {
    List<String> command = new ArrayList<>(arguments);
    command.add(0, distribution.resolve(LAUNCHER).toString());
    Map<String, String> variables = new HashMap<>(environment);
    variables.put("JAVA_HOME", System.getProperty("java.home"));
    variables.merge(
        "JAVA_OPTS",
        String.join(" ", TIME_ZONE, ChildProcess.ROOM_FOR_CLASSES, "-Xmx" + heap),
        (given, ours) -> ours + " " + given);
    return ChildProcess.start(folder, variables, command);
  }
}
