package io.lakesync.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.KernelLog;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Times first loads of six and of sixty million rows, from the trigger until queries see them. The
 * minion is a process of its own. The larger table holds the smaller one's two files ten times.
 */
public final class ScaleBenchmark {
  private static final int FILES = 2;
  private static final long ROWS = 6_001_215;
  private static final Map<String, String> FULL_SPEED =
      Map.of("JAVA_OPTS", "-XX:TieredStopAtLevel=4 -XX:+UseG1GC");

  private ScaleBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Checkout.folder("lineitem");
    List<Path> files = new ArrayList<>();
    for (int part = 1; part <= FILES; part++) {
      files.add(TpchLineItemDataset.write(folder.resolve(part + ".parquet"), part, FILES));
    }
    try (Sandbox core = Sandbox.start("1500m", FULL_SPEED, "--port", "0", "--minions", "0");
        Sandbox minion =
            Sandbox.start("1g", FULL_SPEED, "--roles", "minion", "--zookeeper", core.zookeeper())) {
      System.out.println("The minion's log is " + minion.log());
      load("to warm up", core.pinot(), files, 1);
      double small = load("small", core.pinot(), files, 1);
      double large = load("large", core.pinot(), files, 10);
      System.out.printf(Locale.ROOT, "ratio scale %.1f%n", large / small);
    }
  }

  private static double load(String name, Pinot pinot, List<Path> files, int copies)
      throws IOException {
    Path table = Checkout.folder("table");
    List<KernelLog.Entry> entries = new ArrayList<>();
    for (int i = 0; i < copies * files.size(); i++) {
      Path link = Files.createLink(table.resolve(i + ".parquet"), files.get(i % files.size()));
      entries.add(KernelLog.Entry.of(link));
    }
    new KernelLog(table, TpchLineItemDataset.TABLE_SCHEMA.delta()).commit(entries, List.of());
    try (Mirror mirror = pinot.create(TpchLineItemDataset.TABLE_SCHEMA.mirror(table))) {
      long start = System.nanoTime();
      mirror.trigger();
      for (JsonNode status = mirror.status();
          status.get("currentAsOf").asLong() == 0;
          status = mirror.status()) {
        if (status.hasNonNull("failure")) {
          throw new IllegalStateException(status.toString());
        }
        Unchecked.run(() -> Thread.sleep(200));
      }
      double seconds = (System.nanoTime() - start) / 1e9;
      long rows = mirror.select("COUNT(*)", "").get(0).get(0).asLong();
      if (rows != copies * ROWS) {
        throw new IllegalStateException("Pinot has " + rows + " rows");
      }
      System.out.printf(
          Locale.ROOT,
          "%s: %d rows in %d segments, %.1f s%n",
          name,
          rows,
          mirror.liveSegments().size() - 1,
          seconds);
      return seconds;
    }
  }
}
