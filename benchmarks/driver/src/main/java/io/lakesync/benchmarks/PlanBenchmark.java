package io.lakesync.benchmarks;

import io.lakesync.testing.Eventually;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Sandbox;
import java.io.IOException;
import java.util.Locale;

/**
 * Compares the controller's cost of an append to a small and to a large table. Then it times a real
 * controller's first run, from the trigger to the submitted tasks, with no minion to take them.
 * There, one 512 MB heap holds the controller, and ZooKeeper, a broker and a server besides.
 */
public final class PlanBenchmark {
  private static final int ROUNDS = 3;
  private static final long MEGABYTE = 1 << 20;

  private final Sandbox sandbox;
  private final SimulatedSegmentLoader zookeeper;

  private PlanBenchmark(Sandbox sandbox, SimulatedSegmentLoader zookeeper) {
    this.sandbox = sandbox;
    this.zookeeper = zookeeper;
  }

  /** Given a number of files, and perhaps their size in KB, it measures only the appends. */
  public static void main(String[] arguments) throws Exception {
    int files = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 1_000_000;
    long fileBytes = (arguments.length > 1 ? Long.parseLong(arguments[1]) : 64) << 10;
    double small = AppendCostMeasurement.cpuSecondsPerAppend(10_000, fileBytes);
    double large = AppendCostMeasurement.cpuSecondsPerAppend(files, fileBytes);
    System.out.printf(Locale.ROOT, "ratio append %.2f%n", large / small);
    if (arguments.length == 0) {
      firstPlans();
    }
  }

  private static void firstPlans() throws IOException {
    try (Sandbox sandbox = Sandbox.start("512m", "--port", "0", "--minions", "0");
        SimulatedSegmentLoader zookeeper = new SimulatedSegmentLoader(sandbox.zookeeper())) {
      PlanBenchmark benchmark = new PlanBenchmark(sandbox, zookeeper);
      double ratio = benchmark.tenTimesTheFiles();
      benchmark.planAndPlanAgain(100_000, MEGABYTE);
      benchmark.planAndPlanAgain(20_000, 128 * MEGABYTE);
      System.out.printf(Locale.ROOT, "ratio plan %.1f%n", ratio);
    }
  }

  private double tenTimesTheFiles() throws IOException {
    MetadataOnlyDeltaTable small = new MetadataOnlyDeltaTable(10_000, MEGABYTE);
    MetadataOnlyDeltaTable large = new MetadataOnlyDeltaTable(100_000, MEGABYTE);
    double smallBest = Double.MAX_VALUE;
    double largeBest = Double.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      smallBest = Math.min(smallBest, firstPlan(small));
      largeBest = Math.min(largeBest, firstPlan(large));
    }
    System.out.printf(
        Locale.ROOT,
        "first plan, best of %d: 10000 files %.2f s, 100000 files %.2f s%n",
        ROUNDS,
        smallBest,
        largeBest);
    return largeBest / smallBest;
  }

  private double firstPlan(MetadataOnlyDeltaTable table) {
    try (Mirror mirror = mirror(table, "1")) {
      return plan(mirror);
    }
  }

  private void planAndPlanAgain(int files, long fileBytes) throws IOException {
    MetadataOnlyDeltaTable table = new MetadataOnlyDeltaTable(files, fileBytes);
    try (Mirror mirror = mirror(table, "-1")) {
      double first = plan(mirror);
      SimulatedSegmentLoader.Node planned = zookeeper.largestNode();
      int segments =
          zookeeper.complete(
              mirror.name() + "_OFFLINE",
              mirror.status().at("/swap/id").asText(),
              "Server_absent_1");
      table.append();
      double again = plan(mirror);
      System.out.printf(
          Locale.ROOT,
          "%d files in %d segments: first plan %.2f s, after an append %.2f s with %d segments to"
              + " build%n",
          files,
          segments,
          first,
          again,
          mirror.status().at("/swap/segments").asInt());
      System.out.println("  largest with the plan stored: " + planned);
      System.out.println("  largest with the segments live: " + zookeeper.largestNode());
    }
  }

  private Mirror mirror(MetadataOnlyDeltaTable table, String maxTasks) {
    return sandbox.pinot().create(table.mirror().set("tableMaxNumTasks", maxTasks));
  }

  private static double plan(Mirror mirror) {
    long start = System.nanoTime();
    mirror.trigger();
    long triggered = System.nanoTime();
    if (isPlanned(mirror)) {
      return (triggered - start) / 1e9;
    }
    Eventually.holds("a slow run ends", () -> isPlanned(mirror));
    return (System.nanoTime() - start) / 1e9;
  }

  private static boolean isPlanned(Mirror mirror) {
    var status = mirror.status();
    if (status.hasNonNull("failure")) {
      throw new IllegalStateException(status.toString());
    }
    return !status.at("/swap/snapshot").asText().isEmpty();
  }
}
