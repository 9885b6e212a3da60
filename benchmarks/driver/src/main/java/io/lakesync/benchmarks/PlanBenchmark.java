package io.lakesync.benchmarks;

import io.lakesync.testing.Eventually;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * Times a real controller's run, from the trigger to the submitted tasks, with no minion to take
 * them. One 512 MB heap holds the controller, and ZooKeeper, a broker and a server besides.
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

  public static void main(String[] arguments) throws IOException {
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
          zookeeper.complete(mirror.name() + "_OFFLINE", mirror.status().at("/swap/id").asText());
      table.append(1);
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
    return sandbox
        .pinot()
        .create(
            TableDefinition.of("delta", table.uri(), List.of())
                .column("n", "LONG")
                .set("tableMaxNumTasks", maxTasks));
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
