package io.lakesync.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.Unchecked;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The Pinot in {@code PINOT_HOME}, whose server can mask rows. The controller, the server and the
 * minion share one process, so that its CPU time is theirs. ZooKeeper and the broker have their
 * own.
 */
final class MaskingCluster implements AutoCloseable {
  /** The grace period, and also the tombstone time. */
  static final Duration GRACE = Duration.ofSeconds(2);

  private static final Pattern RELEASE_JAR =
      Pattern.compile("pinot-(?:all|core)-(\\d+)\\.(\\d+)\\..*");

  private final Path temporaryFiles = Checkout.folder("temporary");
  private final Sandbox zookeeper;
  private final Sandbox workers;
  private final Sandbox broker;
  private final Pinot brokerClient;

  MaskingCluster() {
    String options =
        "-XX:TieredStopAtLevel=4 -XX:+UseG1GC -Xms3g -Djava.io.tmpdir=" + temporaryFiles;
    zookeeper = Sandbox.start("512m", Map.of(), "--roles=zookeeper");
    String address = "--zookeeper=" + zookeeper.zookeeper();
    workers =
        Sandbox.start(
            "3g",
            Map.of("JAVA_OPTS", options),
            "--roles=controller,server,minion",
            "--port=0",
            address);
    broker = Sandbox.start("512m", Map.of(), "--roles=broker", address);
    brokerClient = new Pinot("http://127.0.0.1:" + brokerPort(broker));
    String seconds = Long.toString(GRACE.toSeconds());
    pinot()
        .post(
            "/cluster/configs",
            Json.of(
                Map.of("lakesync.graceSeconds", seconds, "lakesync.tombstoneSeconds", seconds)));
    System.out.println("The cluster's log is " + workers.log());
  }

  /** Ends the program unless {@code PINOT_HOME} has a Pinot that can mask rows. */
  @SuppressWarnings("SystemExitOutsideMain")
  static void exitUnlessAvailable() {
    if (PinotHome.given().stream()
        .flatMap(home -> home.jars().stream())
        .noneMatch(MaskingCluster::isReleaseWithMasks)) {
      System.err.println(
          "This benchmark measures masks, which need Pinot 1.3 or newer. Set PINOT_HOME to the"
              + " folder of such a release.");
      System.exit(2);
    }
  }

  Pinot pinot() {
    return workers.pinot();
  }

  /** A query's rows, straight from the broker so that the controller spends nothing on it. */
  JsonNode query(String sql) {
    JsonNode answer =
        brokerClient.post(
            "/query/sql", Json.object().put("sql", sql).put("queryOptions", "timeoutMs=60000"));
    if (!answer.path("exceptions").isEmpty()
        || !answer.get("numServersQueried").equals(answer.get("numServersResponded"))) {
      throw new IllegalStateException(sql + " got " + answer);
    }
    return answer.at("/resultTable/rows");
  }

  /** What the controller, the server and the minion have used so far. */
  double cpuSeconds() {
    return workers.handle().info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
  }

  Path deepStore() {
    return workers.deepStore();
  }

  Path serverFolder() {
    return workers.log().resolveSibling("server-1");
  }

  /** Where the server keeps a segment's files. */
  Path segmentFolder(Mirror mirror, String segment) {
    return serverFolder().resolve("index/" + mirror.name() + "_OFFLINE/" + segment);
  }

  /** The deep store and every role's files, with their logs and temporary files. */
  List<Path> allFolders() {
    return List.of(zookeeper.folder(), workers.folder(), broker.folder(), temporaryFiles);
  }

  @Override
  public void close() {
    broker.close();
    workers.close();
    zookeeper.close();
  }

  private static boolean isReleaseWithMasks(Path jar) {
    Matcher release = RELEASE_JAR.matcher(jar.getFileName().toString());
    if (!release.matches()) {
      return false;
    }
    int major = Integer.parseInt(release.group(1));
    return major > 1 || (major == 1 && Integer.parseInt(release.group(2)) >= 3);
  }

  private static String brokerPort(Sandbox broker) {
    Path file = broker.log().resolveSibling("ports.properties");
    Properties ports = new Properties();
    Unchecked.run(() -> ports.load(new StringReader(Files.readString(file))));
    return ports.getProperty("broker");
  }
}
