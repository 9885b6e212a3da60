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
import java.util.Collections;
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
  /** Either side has stopped getting quicker by then. */
  private static final int STOCK_ROUNDS = 3;

  private static final int OUR_ROUNDS = 12;
  private static final int EVENTS = 200_000;
  private static final int ROWS_TO_DRAW_FROM = 1_000_000;
  private static final double MEGABYTE = 1 << 20;

  private final List<String> ratios = new ArrayList<>();

  private IngestBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    IngestBenchmark benchmark = new IngestBenchmark();
    Path items = LineItems.write(Checkout.folder("lineitem").resolve("data.parquet"), 1, 6);
    Path copy = Files.copy(items, Checkout.folder("deletes").resolve("data.parquet"));
    Path events = Events.write(Checkout.folder("events").resolve("data.parquet"), EVENTS);
    RoaringBitmap deleted = new RoaringBitmap();
    Random random = new Random(1);
    IntStream.range(0, ROWS_TO_DRAW_FROM)
        .filter(row -> random.nextInt(20) == 0)
        .forEach(deleted::add);

    benchmark.compare("lineitem", LineItems.SHAPE, items, new RoaringBitmap());
    benchmark.compare("events", Events.SHAPE, events, new RoaringBitmap());
    benchmark.compare("deletes", LineItems.SHAPE, copy, deleted);
    benchmark.ratios.forEach(System.out::println);
  }

  /** Pinot's reader knows no deletion vectors, so it takes the whole file. */
  private void compare(String name, Shape shape, Path file, RoaringBitmap deleted)
      throws IOException {
    Path table = requireNonNull(file.getParent());
    new KernelLog(table, shape.delta())
        .commit(List.of(KernelLog.Entry.of(file).without(deleted)), List.of());
    Path job = InPinot.job(shape.mirror(table));
    System.out.printf(Locale.ROOT, "%s: %.1f MB of Parquet%n", name, Files.size(file) / MEGABYTE);
    JsonNode stock = best("stock", job, file, STOCK_ROUNDS);
    JsonNode ours = best("ours", job, file, OUR_ROUNDS);
    if (deleted.isEmpty() && !ours.get("columns").equals(stock.get("columns"))) {
      throw new IllegalStateException("The segments differ: " + ours + " and " + stock);
    }
    double cpu = ours.get("cpu").asDouble();
    double decoding = PageDecoding.cpu(file, OUR_ROUNDS);
    System.out.printf(
        Locale.ROOT,
        "  decoding pages alone: %.2f s of CPU; ours takes %.1f times that%n",
        decoding,
        cpu / decoding);
    ratios.add(
        String.format(Locale.ROOT, "ratio %s %.1f", name, stock.get("cpu").asDouble() / cpu));
  }

  private static JsonNode best(String side, Path job, Path file, int count) throws IOException {
    List<JsonNode> rounds =
        InPinot.run("Ingestion", side, job.toString(), file.toString(), Integer.toString(count))
            .lines()
            .filter(line -> line.startsWith("round "))
            .map(line -> Json.parse(line.substring(line.indexOf('{'))))
            .toList();
    JsonNode best =
        Collections.min(rounds, Comparator.comparingDouble(round -> round.get("cpu").asDouble()));
    System.out.printf(
        Locale.ROOT,
        "  %-5s  CPU %5.2f s (first round %5.2f s), wall %5.2f s, peak heap %3.0f MB, packed %.1f"
            + " MB%n",
        side,
        best.get("cpu").asDouble(),
        rounds.get(0).get("cpu").asDouble(),
        best.get("wall").asDouble(),
        rounds.get(rounds.size() - 1).get("heap").asLong() / MEGABYTE,
        best.get("packed").asLong() / MEGABYTE);
    return best;
  }
}
