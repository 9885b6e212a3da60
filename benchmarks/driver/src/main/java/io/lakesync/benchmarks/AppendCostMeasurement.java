package io.lakesync.benchmarks;

import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Sandbox;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/**
 * Measures what a one-file append costs the controller, in a cluster that has only the one table.
 * The controller has a process to itself with a 1 GB heap, and all that process's CPU time counts.
 */
final class AppendCostMeasurement {
  private static final int WARM_UP_COMMITS = 8;

  /** Every eighth also merges the small segments. */
  private static final int COMMITS = 24;

  /** The clean-up comes every five seconds, and then deletes the last commit's old segments. */
  private static final long CLEAN_UP_MILLIS = 6000;

  private static final String JOBS = "/tasks/DeltaTableIngestionTask/tasks";

  private final MetadataOnlyDeltaTable table;
  private final Sandbox controller;
  private final SimulatedSegmentLoader loader;
  private final Mirror mirror;

  private AppendCostMeasurement(
      MetadataOnlyDeltaTable table, Sandbox controller, SimulatedSegmentLoader loader) {
    this.table = table;
    this.controller = controller;
    this.loader = loader;
    Map<String, String> soon =
        Map.of("lakesync.graceSeconds", "1", "lakesync.tombstoneSeconds", "1");
    controller.pinot().post("/cluster/configs", Json.of(soon));
    this.mirror = controller.pinot().create(table.mirror().set("tableMaxNumTasks", "64"));
  }

  /** Prints the figures, and returns the controller's CPU seconds for each commit. */
  @SuppressWarnings("try") // The broker and the minion need only run.
  static double cpuSecondsPerAppend(int files, long fileBytes) throws Exception {
    MetadataOnlyDeltaTable table = new MetadataOnlyDeltaTable(files, fileBytes);
    try (Sandbox zookeeper = Sandbox.start("1g", Map.of(), "--roles=zookeeper");
        Sandbox controller = join(zookeeper, "controller", "1g");
        Sandbox broker = join(zookeeper, "broker", "512m");
        SimulatedServer server = new SimulatedServer(zookeeper.zookeeper());
        SimulatedSegmentLoader loader = new SimulatedSegmentLoader(zookeeper.zookeeper())) {
      AppendCostMeasurement measurement = new AppendCostMeasurement(table, controller, loader);
      int segments = measurement.load(server);
      System.out.printf("%d files in %d segments:%n", files, segments);
      try (Sandbox minion = join(zookeeper, "minion", "512m")) {
        return measurement.measure();
      }
    }
  }

  private static Sandbox join(Sandbox zookeeper, String role, String heap) {
    return Sandbox.start(
        heap, Map.of(), "--roles=" + role, "--port=0", "--zookeeper=" + zookeeper.zookeeper());
  }

  /** Has the controller plan the first load, and then stands in for the minions. */
  private int load(SimulatedServer server) {
    Pinot pinot = controller.pinot();
    TriggeredSync.secondsUntil(mirror, loader::hasJob);
    String swap = mirror.status().at("/swap/id").asText();
    int segments = loader.complete(tableName(), swap, SimulatedServer.NAME);
    pinot
        .get(JOBS)
        .forEach(job -> pinot.delete("/tasks/task/" + job.asText() + "?forceDelete=true"));
    TriggeredSync.secondsUntil(mirror, () -> server.online(tableName()) == segments);
    return segments;
  }

  private double measure() throws IOException, InterruptedException {
    double first = cpuSecondsOf(1, 0);
    cpuSecondsOf(WARM_UP_COMMITS - 1, CLEAN_UP_MILLIS);
    double each = cpuSecondsOf(COMMITS, CLEAN_UP_MILLIS) / COMMITS;
    System.out.printf(
        Locale.ROOT,
        "  the first append, which lists every file: %.2f s of controller CPU%n"
            + "  each of %d later appends: %.3f s%n",
        first,
        COMMITS,
        each);
    return each;
  }

  /** Makes one commit right after the other, and asks for the mirror's status after each. */
  private double cpuSecondsOf(int commits, long afterwardsMillis)
      throws IOException, InterruptedException {
    Duration before = cpuTime();
    for (int commit = 0; commit < commits; commit++) {
      long swaps = loader.swaps(tableName());
      table.append();
      TriggeredSync.secondsUntil(mirror, () -> loader.swaps(tableName()) > swaps);
      controller.pinot().get("/lakesync/tables/" + mirror.name() + "/health");
    }
    Thread.sleep(afterwardsMillis);
    return cpuTime().minus(before).toMillis() / 1e3;
  }

  private Duration cpuTime() {
    return controller.handle().info().totalCpuDuration().orElseThrow();
  }

  private String tableName() {
    return mirror.name() + "_OFFLINE";
  }
}
