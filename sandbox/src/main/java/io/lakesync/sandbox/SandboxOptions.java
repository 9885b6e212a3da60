package io.lakesync.sandbox;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The options of {@code lakesync sandbox}. They are parsed by hand, because a library here would
 * share Pinot's class path.
 *
 * @param port the controller's port, or 0 for a free one
 * @param zookeeperPort where ZooKeeper listens, in this process or in another
 * @param masks whether servers get LakeSync's two settings, if their Pinot can take them
 */
record SandboxOptions(
    int port,
    Optional<Path> dir,
    String name,
    Set<ClusterRole> roles,
    OptionalInt zookeeperPort,
    int servers,
    int minions,
    boolean masks,
    Map<String, String> settings) {

  static final String USAGE =
      """
      Usage: lakesync sandbox [OPTION]...
      Runs a real, empty Pinot cluster with the plugin, on loopback, until Ctrl-C or
      until the process that started it ends. With PINOT_HOME set, runs that Pinot.
      Its tables may name any file, unless LAKESYNC_ALLOWED_FOLDERS lists folders.

        --port N          The controller's port: 9000 by default, 0 for a free one.
        --dir D           Keep data and logs in D, and go on from what D holds.
                          By default they go to a folder that is removed on exit.
        --servers N       How many servers to run: 1 by default.
        --minions N       How many minions to run: 1 by default.
        --no-masks        Run stock servers. By default, those of Pinot 1.3 and
                          newer mask deleted rows, so that fewer are rebuilt.
        --set KEY=VALUE   A Pinot setting, given to every role. May be repeated.

      For a cluster of several processes, which all share one --dir:
        --roles R,...     Some of zookeeper, controller, broker, server and minion.
        --zookeeper 127.0.0.1:N
                          Where ZooKeeper listens, in this process or in another.
        --name NAME       This process's folder in D: "sandbox" by default. Started
                          again under its name, it has the same ports and data.
        --set zk.session.timeout=MILLISECONDS
                          How soon a stopped process counts as dead: 30000 by
                          default, 1000 at least. Give it to every process.
      """;

  private static final Set<String> FLAGS =
      Set.of(
          "--port", "--dir", "--servers", "--minions", "--set", "--roles", "--zookeeper", "--name");
  private static final String NO_MASKS = "--no-masks";
  private static final int MAX_PORT = 65_535;
  private static final int MAX_COUNT = 16;
  private static final String SESSION_TIMEOUT = "zk.session.timeout";

  SandboxOptions {
    if (!roles.contains(ClusterRole.ZOOKEEPER) && zookeeperPort.isEmpty()) {
      throw new SandboxStartException(
          "Without the zookeeper role, say where it runs with --zookeeper.");
    }
    if (!name.matches("\\w[\\w-]*")) {
      throw new SandboxStartException(
          "--name takes letters, digits, _ and -, not \"" + name + "\".");
    }
  }

  static SandboxOptions parse(List<String> arguments) {
    Map<String, String> given = new HashMap<>();
    Map<String, String> settings = new HashMap<>();
    boolean masks = true;
    for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
      String[] flag = rest.next().split("=", 2);
      if (flag[0].equals(NO_MASKS)) {
        if (flag.length == 2) {
          throw new SandboxStartException(NO_MASKS + " takes no value.");
        }
        masks = false;
        continue;
      }
      if (!FLAGS.contains(flag[0])) {
        throw new SandboxStartException(
            "There is no option \"" + flag[0] + "\". See lakesync sandbox --help.");
      }
      if (flag.length == 1 && !rest.hasNext()) {
        throw new SandboxStartException(flag[0] + " needs a value.");
      }
      String value = flag.length == 2 ? flag[1] : rest.next();
      if (flag[0].equals("--set")) {
        addSetting(settings, value);
      } else {
        given.put(flag[0], value);
      }
    }
    return new SandboxOptions(
        number("--port", given.getOrDefault("--port", "9000"), 0, MAX_PORT),
        Optional.ofNullable(given.get("--dir")).map(Path::of),
        given.getOrDefault("--name", "sandbox"),
        Optional.ofNullable(given.get("--roles"))
            .map(SandboxOptions::parseRoles)
            .orElse(EnumSet.allOf(ClusterRole.class)),
        Optional.ofNullable(given.get("--zookeeper"))
            .map(address -> OptionalInt.of(loopbackPort(address)))
            .orElse(OptionalInt.empty()),
        number("--servers", given.getOrDefault("--servers", "1"), 0, MAX_COUNT),
        number("--minions", given.getOrDefault("--minions", "1"), 0, MAX_COUNT),
        masks,
        Map.copyOf(settings));
  }

  /** How many of this role the process runs. */
  int count(ClusterRole role) {
    if (!roles.contains(role)) {
      return 0;
    }
    return switch (role) {
      case SERVER -> servers;
      case MINION -> minions;
      case ZOOKEEPER, CONTROLLER, BROKER -> 1;
    };
  }

  int sessionTimeoutMillis() {
    return number(
        SESSION_TIMEOUT, settings.getOrDefault(SESSION_TIMEOUT, "30000"), 1000, 3_600_000);
  }

  private static void addSetting(Map<String, String> settings, String setting) {
    int equals = setting.indexOf('=');
    if (equals < 1) {
      throw new SandboxStartException("--set takes KEY=VALUE.");
    }
    settings.put(setting.substring(0, equals), setting.substring(equals + 1));
  }

  private static Set<ClusterRole> parseRoles(String list) {
    return Arrays.stream(list.split(",", -1)).map(ClusterRole::named).collect(Collectors.toSet());
  }

  private static int loopbackPort(String address) {
    String[] parts = address.split(":", 2);
    if (parts.length < 2 || !Set.of(LoopbackBinding.HOST, "localhost").contains(parts[0])) {
      throw new SandboxStartException(
          "--zookeeper takes a loopback address such as 127.0.0.1:2181, not \"" + address + "\".");
    }
    return number("The port of --zookeeper", parts[1], 1, MAX_PORT);
  }

  private static int number(String what, String text, int least, int most) {
    int value = text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
    if (value < least || value > most) {
      throw new SandboxStartException(
          what + " takes a number from " + least + " to " + most + ", not \"" + text + "\".");
    }
    return value;
  }
}
