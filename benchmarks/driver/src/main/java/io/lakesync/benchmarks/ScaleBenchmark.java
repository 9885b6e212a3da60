package io.lakesync.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.KernelLog;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Request;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Times first loads of six and of sixty million rows, from the trigger until queries see them, and
 * then the larger load again from a slow S3 server. The minion is a process of its own. The larger
 * table holds the smaller one's two files ten times, or as often as the argument says.
 */
public final class ScaleBenchmark {
  private static final Duration S3_LATENCY = Duration.ofMillis(30);
  private static final int FILES = 2;
  private static final long ROWS = 6_001_215;
  private static final Map<String, String> FULL_SPEED =
      Map.of("JAVA_OPTS", "-XX:TieredStopAtLevel=4 -XX:+UseG1GC");

  private ScaleBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    int copies = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 10;
    Path folder = Checkout.folder("lineitem");
    List<Path> files = new ArrayList<>();
    for (int part = 1; part <= FILES; part++) {
      files.add(TpchLineItemDataset.write(folder.resolve(part + ".parquet"), part, FILES));
    }
    Path smallTable = table(files, 1);
    Path largeTable = table(files, copies);
    S3Server s3 = S3Server.withHeap(1000 + 300 * copies + "m");
    try (S3Front front = s3.front();
        Sandbox core = Sandbox.start("1500m", FULL_SPEED, "--port", "0", "--minions", "0");
        Sandbox minion =
            Sandbox.start("1g", FULL_SPEED, "--roles", "minion", "--zookeeper", core.zookeeper())) {
      System.out.println("The minion's log is " + minion.log());
      front.delayEachRequest(S3_LATENCY);
      TableDefinition smallOnS3 = uploaded(smallTable, s3, front);
      TableDefinition largeOnS3 = uploaded(largeTable, s3, front);
      Pinot pinot = core.pinot();
      load("to warm up, from S3", pinot, smallOnS3, 1);
      double small = load("small", pinot, local(smallTable), 1);
      double large = load("large", pinot, local(largeTable), copies);
      int before = front.requests().size();
      double remote = load("large, from S3", pinot, largeOnS3, copies);
      printRequests(front.requests().stream().skip(before).toList(), copies * FILES);
      System.out.printf(Locale.ROOT, "ratio scale %.1f%n", large / small);
      System.out.printf(Locale.ROOT, "ratio s3 %.2f%n", remote / large);
    }
  }

  private static TableDefinition local(Path table) {
    return TpchLineItemDataset.TABLE_SCHEMA.mirror(table);
  }

  private static TableDefinition uploaded(Path table, S3Server s3, S3Front front) {
    String uri = s3.newBucket() + "/lineitem";
    s3.upload(table, uri);
    return local(table).source("uri", uri).s3(front, S3Server.READER);
  }

  private static void printRequests(List<S3Request> requests, int files) {
    long ofData = requests.stream().filter(request -> request.key().endsWith(".parquet")).count();
    System.out.printf(
        Locale.ROOT,
        "%.0f requests for each data file, and %d for the log%n",
        (double) ofData / files,
        requests.size() - ofData);
  }

  private static Path table(List<Path> files, int copies) throws IOException {
    Path table = Checkout.folder("table");
    List<KernelLog.Entry> entries = new ArrayList<>();
    for (int i = 0; i < copies * files.size(); i++) {
      Path link = Files.createLink(table.resolve(i + ".parquet"), files.get(i % files.size()));
      entries.add(KernelLog.Entry.of(link));
    }
    new KernelLog(table, TpchLineItemDataset.TABLE_SCHEMA.delta()).commit(entries, List.of());
    return table;
  }

  private static double load(String name, Pinot pinot, TableDefinition table, int copies) {
    try (Mirror mirror = pinot.create(table)) {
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
