package io.lakesync.benchmarks;

import io.lakesync.benchmarks.BenchmarkTableSchema.ColumnType;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.KernelLog;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/**
 * A small Delta table that grows by appends, and its mirror. It is written locally and copied to
 * S3.
 */
final class AppendedTableWithMirror {
  private static final int ROWS = 100;
  private static final BenchmarkTableSchema TABLE_SCHEMA =
      new BenchmarkTableSchema(new TreeMap<>(Map.of("id", ColumnType.LONG)), "{}");

  final Mirror mirror;

  private final Path folder = Checkout.folder("table");
  private final KernelLog log = new KernelLog(folder, TABLE_SCHEMA.delta());
  private final Random random = new Random(1);
  private final String uri;
  private long rows;

  /** Returns once the mirror is loaded. The mirror is named after the last part of the URI. */
  AppendedTableWithMirror(
      Pinot pinot, String uri, S3Front front, UnaryOperator<TableDefinition> settings) {
    this.uri = uri;
    copy(commitFile(0));
    append();
    TableDefinition definition =
        TABLE_SCHEMA
            .mirror(folder)
            .named(uri.substring(uri.lastIndexOf('/') + 1))
            .source("uri", uri)
            .s3(front, S3Server.READER);
    mirror = pinot.create(settings.apply(definition)).sync();
  }

  void append() {
    List<Long> ids = LongStream.range(rows, rows + ROWS).boxed().toList();
    Path file = folder.resolve(rows + ".parquet");
    Unchecked.run(() -> TABLE_SCHEMA.write(file, ids, (id, row) -> row.append("id", id)));
    log.commit(List.of(KernelLog.Entry.of(file)), List.of());
    rows += ROWS;
    copy(file);
    copy(commitFile(rows / ROWS));
  }

  /** Prints and returns the seconds from each of these commits to its first answer, sorted. */
  double[] timeCommits(String label, int commits) {
    double[] seconds = DoubleStream.generate(this::timeCommit).limit(commits).sorted().toArray();
    System.out.printf(
        Locale.ROOT,
        "%s, %d commits: median %.2f s, slowest %.2f s%n",
        label,
        commits,
        seconds[commits / 2],
        seconds[commits - 1]);
    return seconds;
  }

  private double timeCommit() {
    // A commit may come at any moment of the schedule's second.
    Unchecked.run(() -> Thread.sleep(random.nextInt(1000)));
    append();
    long start = System.nanoTime();
    Eventually.holds("the commit shows", () -> mirror.count("id >= 0") == rows);
    return (System.nanoTime() - start) / 1e9;
  }

  private Path commitFile(long version) {
    return folder.resolve(String.format(Locale.ROOT, "_delta_log/%020d.json", version));
  }

  private void copy(Path file) {
    S3Server.shared()
        .put(uri + "/" + folder.relativize(file), Unchecked.get(() -> Files.readAllBytes(file)));
  }
}
