package io.lakesync.testing;

import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A process of {@code bin/lakesync sandbox}, in an odd time zone. */
public final class Sandbox implements AutoCloseable {
  public static final String CLUSTER = "LakeSyncSandbox";

  /** Helix makes thousands of requests for a swap. This saves each a hand-over between threads. */
  private static final String NO_ZOOKEEPER_WORKERS = "-Dzookeeper.nio.numWorkerThreads=0";

  private static final Lazy<Sandbox> SHARED =
      new Lazy<>(() -> start("1500m", "--port", "0", "--minions", "2"));
  private static final Pattern CONSOLE = Pattern.compile("http://127\\.0\\.0\\.1:\\d+");

  private final ChildProcess process;
  private final Path folder;
  private final String readyLine;

  private Sandbox(ChildProcess process, Path folder) {
    this.process = process;
    this.folder = folder;
    this.readyLine = process.readLine();
  }

  /** The whole cluster that test classes take turns on. It starts on first use. */
  public static Sandbox shared() {
    return SHARED.get();
  }

  /**
   * Starts a sandbox and waits until it is ready. Its AWS default chain finds {@link
   * S3Server#MACHINE}. Its files go in a new folder, unless the arguments have a {@code --dir}.
   */
  public static Sandbox start(String heap, String... arguments) {
    Map<String, String> environment =
        Map.of(
            "AWS_ACCESS_KEY_ID", S3Server.MACHINE.accessKey(),
            "AWS_SECRET_ACCESS_KEY", S3Server.MACHINE.secretKey());
    return start(heap, environment, arguments);
  }

  /** Starts a sandbox with these variables in its environment, and no other of AWS's. */
  public static Sandbox start(String heap, Map<String, String> environment, String... arguments) {
    return start(Checkout.DISTRIBUTION, heap, environment, List.of(arguments));
  }

  private static Sandbox start(
      Path distribution, String heap, Map<String, String> environment, List<String> arguments) {
    Path folder = Checkout.folder("sandbox");
    List<String> command = new ArrayList<>(List.of("sandbox", "--dir", folder.toString()));
    command.addAll(arguments);
    Map<String, String> variables = new HashMap<>(environment);
    variables.merge("JAVA_OPTS", NO_ZOOKEEPER_WORKERS, (given, ours) -> ours + " " + given);
    return new Sandbox(Cli.start(distribution, folder, heap, variables, command), folder);
  }

  /** Starts a sandbox of stock Pinot, with neither the plugin jar nor the settings for masks. */
  public static Sandbox startWithoutPlugin(String heap, List<String> arguments) {
    List<String> all = Stream.concat(arguments.stream(), Stream.of("--no-masks")).toList();
    return start(Cli.distributionWithoutPlugin(), heap, Map.of(), all);
  }

  /** A client of its controller, which it must have. */
  public Pinot pinot() {
    return new Pinot(CONSOLE.matcher(readyLine).results().findFirst().orElseThrow().group());
  }

  public ProcessHandle handle() {
    return process.handle();
  }

  /** Its logs, ZooKeeper's data, the deep store, and the servers' and minions' files. */
  public Path folder() {
    return folder;
  }

  public Path deepStore() {
    return folder.resolve("deep.store");
  }

  /** The address of its ZooKeeper, which it must have. */
  public String zookeeper() {
    Properties ports = new Properties();
    Unchecked.run(
        () ->
            ports.load(
                new StringReader(Files.readString(log().resolveSibling("ports.properties")))));
    return "127.0.0.1:" + ports.getProperty("zookeeper");
  }

  /** The log of all its roles. */
  public Path log() {
    return Path.of(readyLine.replaceFirst(".* Log: ", ""));
  }

  /** Searches the log, ZooKeeper's whole history, the deep store and every role's files. */
  public List<Path> filesHolding(String text) {
    List<String> grep = List.of("grep", "-rlFs", "-e", text, folder.toString());
    return ChildProcess.start(Checkout.folder("grep"), Map.of(), grep)
        .outcome()
        .out()
        .lines()
        .map(Path::of)
        .toList();
  }

  /** Kills it. */
  @Override
  public void close() {
    process.close();
  }
}
