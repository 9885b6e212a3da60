package io.lakesync.benchmarks;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.benchmarks.BenchmarkTableSchema.ColumnType;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.KernelLog;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.Spark;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Times each of many small commits until a query first shows it. It measures a baseline task that
 * only swaps in a prebuilt segment, and then a mirror of 10,000 files. Each runs alone, on a
 * one-second schedule.
 */
public final class FreshnessBenchmark {
  private static final int FILES = 10_000;
  private static final int ROWS = 100;
  private static final int WARM_UP = 10;
  private static final long POLL_MILLIS = 20;
  private static final String EVERY_SECOND = "* * * * * ?";
  private static final BenchmarkTableSchema TABLE_SCHEMA =
      new BenchmarkTableSchema(
          new TreeMap<>(Map.of("amount", ColumnType.LONG, "id", ColumnType.LONG)), "{}");

  private final Path table = Checkout.folder("table");
  private final KernelLog log = new KernelLog(table, TABLE_SCHEMA.delta());
  private final Random random = new Random(1);
  private long rows;

  private FreshnessBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    int commits = arguments.length == 0 ? 200 : Integer.parseInt(arguments[0]);
    Map<String, String> environment =
        PinotHome.oldest().plus(PinotClasspathLauncher.jar()).environment();
    try (Sandbox sandbox = Sandbox.start("1500m", environment, "--port", "0")) {
      System.out.println("The cluster's log is " + sandbox.log());
      new FreshnessBenchmark().run(sandbox.pinot(), commits);
    } finally {
      Spark.DELTA.stop();
    }
  }

  private void run(Pinot pinot, int commits) throws IOException {
    log.commit(Stream.generate(this::file).limit(FILES).toList(), List.of());
    Path ready = readySegments(WARM_UP + commits);
    Path inbox = Files.createDirectory(ready.resolve("inbox"));
    TableDefinition baseline = TABLE_SCHEMA.mirror(table).named("bare");
    ObjectNode tasks = baseline.config().withObject("/task").putObject("taskTypeConfigsMap");
    tasks.putObject("BareTask").put("inbox", inbox.toString()).put("schedule", EVERY_SECOND);
    double[] baselineSeconds = new double[WARM_UP + commits];
    try (Mirror bare = pinot.create(baseline)) {
      for (int number = 0; number < baselineSeconds.length; number++) {
        String segment = "bare_" + number;
        baselineSeconds[number] =
            swap(bare, ready.resolve(number + "/" + segment + ".tar.gz"), inbox, segment);
      }
    }
    try (Mirror mirror =
        pinot.create(TABLE_SCHEMA.mirror(table).set("schedule", EVERY_SECOND)).sync()) {
      double[] mirrorSeconds =
          IntStream.range(0, baselineSeconds.length).mapToDouble(i -> commit(mirror)).toArray();
      double ratio = report("LakeSync", mirrorSeconds) / report("bare task", baselineSeconds);
      rebuilt(
          "a MERGE of every thousandth row",
          mirror,
          "MERGE INTO %s t USING (SELECT id * 1000 AS id FROM range(%s)) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET amount = 0"
              .formatted(source(), rows / 1000));
      rebuilt("an OPTIMIZE", mirror, "OPTIMIZE " + source());
      System.out.printf(Locale.ROOT, "ratio freshness %.2f%n", ratio);
    }
  }

  private double commit(Mirror mirror) {
    KernelLog.Entry file = file();
    pause();
    Runnable checkpoint = log.commitAlone(List.of(file), List.of());
    double seconds = until(() -> mirror.select("COUNT(*)", "").get(0).get(0).asLong() == rows);
    checkpoint.run();
    return seconds;
  }

  /** Times one baseline swap. Finished jobs are then cleaned up, since each would slow the next. */
  private double swap(Mirror bare, Path file, Path inbox, String segment) throws IOException {
    pause();
    Files.move(file, inbox.resolve(file.getFileName()));
    double seconds = until(() -> bare.dataSegments().equals(Set.of(segment)));
    bare.pinot().put("/tasks/BareTask/cleanup", "");
    return seconds;
  }

  /** A commit may come at any moment of the schedule's second. */
  private void pause() {
    Unchecked.run(() -> Thread.sleep(random.nextInt(1000)));
  }

  private static double until(BooleanSupplier answered) {
    long start = System.nanoTime();
    while (!answered.getAsBoolean()) {
      if (System.nanoTime() - start > Duration.ofMinutes(2).toNanos()) {
        throw new IllegalStateException("No answer came. See the cluster's log.");
      }
      Unchecked.run(() -> Thread.sleep(POLL_MILLIS));
    }
    return (System.nanoTime() - start) / 1e9;
  }

  /** Returns the 95th percentile. */
  private static double report(String name, double[] all) {
    double[] seconds = Arrays.stream(all).skip(WARM_UP).sorted().toArray();
    double p95 = seconds[(int) Math.ceil(0.95 * seconds.length) - 1];
    System.out.printf(
        Locale.ROOT,
        "%s, %d commits: median %.2f s, 95th percentile %.2f s, slowest %.2f s%n",
        name,
        seconds.length,
        seconds[seconds.length / 2],
        p95,
        seconds[seconds.length - 1]);
    return p95;
  }

  private void rebuilt(String change, Mirror mirror, String statement) {
    Set<String> before = mirror.dataSegments();
    Spark.DELTA.sql(statement);
    long rebuilt =
        mirror.sync().select("$segmentName, COUNT(*)", "GROUP BY $segmentName").stream()
            .filter(segment -> !before.contains(segment.get(0).asText()))
            .mapToLong(segment -> segment.get(1).asLong())
            .sum();
    System.out.printf(Locale.ROOT, "%s rebuilds %d of %d rows%n", change, rebuilt, rows);
  }

  private String source() {
    return "delta.`" + table + "`";
  }

  /** Builds the baseline's segments, each with as many rows as a commit. */
  private static Path readySegments(int count) throws IOException {
    FreshnessBenchmark small = new FreshnessBenchmark();
    small.log.commit(List.of(small.file()), List.of());
    Path job = PinotClasspathLauncher.job(TABLE_SCHEMA.mirror(small.table).named("bare"));
    PinotClasspathLauncher.run("BaselineSegmentBuilder", job.toString(), Integer.toString(count));
    return job;
  }

  private KernelLog.Entry file() {
    List<Long> ids = LongStream.range(rows, rows + ROWS).boxed().toList();
    Path file = table.resolve(String.format(Locale.ROOT, "%09d.parquet", rows));
    rows += ROWS;
    return KernelLog.Entry.of(
        Unchecked.get(
            () ->
                TABLE_SCHEMA.write(
                    file,
                    ids,
                    (id, row) -> row.append("id", id).append("amount", random.nextLong(1000)))));
  }
}
