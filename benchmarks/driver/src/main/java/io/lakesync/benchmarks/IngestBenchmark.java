package io.lakesync.benchmarks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Json;
import io.lakesync.testing.KernelLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/**
 * Reads, builds, indexes and packs the same file with LakeSync and with Pinot's own ingestion, each
 * in a JVM of its own with a 1 GB heap. CPU time is the whole process's, collector included.
 */
public final class IngestBenchmark {
  /** Each side's result is the median of the second half of its rounds. */
  private static final int ROUNDS = 6;

  private static final int EVENTS = 200_000;
  private static final int ROWS_TO_DRAW_FROM = 1_000_000;
  private static final double MEGABYTE = 1 << 20;

  private final List<String> ratios = new ArrayList<>();

  private IngestBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    IngestBenchmark benchmark = new IngestBenchmark();
    Path items =
        TpchLineItemDataset.write(Checkout.folder("lineitem").resolve("data.parquet"), 1, 6);
    Path copy = Files.copy(items, Checkout.folder("deletes").resolve("data.parquet"));
    Path events =
        WideEventsDataset.write(Checkout.folder("events").resolve("data.parquet"), EVENTS);
    RoaringBitmap deleted = new RoaringBitmap();
    Random random = new Random(1);
    IntStream.range(0, ROWS_TO_DRAW_FROM)
        .filter(row -> random.nextInt(20) == 0)
        .forEach(deleted::add);

    benchmark.compare("lineitem", TpchLineItemDataset.TABLE_SCHEMA, items, new RoaringBitmap());
    benchmark.compare("events", WideEventsDataset.TABLE_SCHEMA, events, new RoaringBitmap());
    benchmark.compare("deletes", TpchLineItemDataset.TABLE_SCHEMA, copy, deleted);
    benchmark.ratios.forEach(System.out::println);
  }

  /** Pinot's reader ignores deletion vectors and reads the whole file, so the ratio is per row. */
  private void compare(String name, BenchmarkTableSchema schema, Path file, RoaringBitmap deleted)
      throws IOException {
    Path table = requireNonNull(file.getParent());
    new KernelLog(table, schema.delta())
        .commit(List.of(KernelLog.Entry.of(file).without(deleted)), List.of());
    Path job = PinotClasspathLauncher.job(schema.mirror(table));
    System.out.printf(Locale.ROOT, "%s: %.1f MB of Parquet%n", name, Files.size(file) / MEGABYTE);
    JsonNode stock = median("stock", job, file);
    JsonNode ours = median("ours", job, file);
    double rows = ours.get("rows").asDouble();
    if (rows != stock.get("rows").asDouble() - deleted.getCardinality()) {
      throw new IllegalStateException("The segment has " + rows + " rows");
    }
    if (deleted.isEmpty() && !ours.get("columns").equals(stock.get("columns"))) {
      throw new IllegalStateException("The segments differ: " + ours + " and " + stock);
    }
    double cpu = ours.get("cpu").asDouble();
    double decoding = ParquetDecodingBaseline.cpu(file, ROUNDS);
    System.out.printf(
        Locale.ROOT,
        "  decoding pages alone: %.2f s of CPU; ours takes %.1f times that%n",
        decoding,
        cpu / decoding);
    ratios.add(
        String.format(
            Locale.ROOT,
            "ratio %s %.1f",
            name,
            stock.get("cpu").asDouble() / stock.get("rows").asDouble() / (cpu / rows)));
  }

  private static JsonNode median(String side, Path job, Path file) throws IOException {
    List<JsonNode> rounds =
        PinotClasspathLauncher.run(
                "TimedSegmentBuild",
                side,
                job.toString(),
                file.toString(),
                Integer.toString(ROUNDS))
            .lines()
            .filter(line -> line.startsWith("round "))
            .map(line -> Json.parse(line.substring(line.indexOf('{'))))
            .toList();
    JsonNode median =
        rounds.stream()
            .skip(ROUNDS / 2)
            .sorted(Comparator.comparingDouble(round -> round.get("cpu").asDouble()))
            .toList()
            .get(ROUNDS / 4);
    System.out.printf(
        Locale.ROOT,
        "  %-5s  CPU %5.2f s (first round %5.2f s), wall %5.2f s, peak heap %3.0f MB, packed %.1f"
            + " MB%n",
        side,
        median.get("cpu").asDouble(),
        rounds.get(0).get("cpu").asDouble(),
        median.get("wall").asDouble(),
        rounds.get(rounds.size() - 1).get("heap").asLong() / MEGABYTE,
        median.get("packed").asLong() / MEGABYTE);
    return median;
  }
}
