package io.lakesync.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.testing.Json;
import io.lakesync.testing.PinotHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Reads, builds, indexes and packs the same file with LakeSync and with Pinot's own ingestion, each
 * in a JVM of its own with a 1 GB heap. CPU time is the whole process's, collector included.
 */
public final class IngestBenchmark {
  private static final String CURRENT = "1.5.1";
  private static final List<String> RELEASES = List.of(CURRENT, "0.11");
  private static final List<String> SIDES = List.of("stock", "ours");
  private static final List<String> SHAPES =
      Stream.of(IngestShape.values()).map(IngestShape::word).toList();

  private static final Rounds OUR_ROUNDS = new Rounds(8, 5);

  /** One of these takes longer than all of ours that are timed. */
  private static final Rounds STOCK_ROUNDS = new Rounds(2, 1);

  private static final int DECODING_ROUNDS = 5;
  private static final double LARGEST_ARCHIVE = 1.10;
  private static final double MEGABYTE = 1 << 20;

  private final List<String> words;
  private final List<String> ratios = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();

  /** A side's result is the median of its timed rounds, which follow those that warm up its JVM. */
  private record Rounds(int warmUps, int timed) {}

  private IngestBenchmark(List<String> words) {
    this.words = words;
  }

  /** Takes any shapes, sides and releases. Of each kind that is not named, it runs all. */
  public static void main(String[] arguments) throws IOException {
    List<String> known = Stream.of(SHAPES, SIDES, RELEASES).flatMap(List::stream).toList();
    List<String> words = Stream.of(arguments).map(word -> word.toLowerCase(Locale.ROOT)).toList();
    if (!known.containsAll(words)) {
      System.err.println("Each argument must be one of " + String.join(", ", known) + ".");
      System.exit(2);
    }
    IngestBenchmark benchmark = new IngestBenchmark(words);
    for (IngestShape shape : IngestShape.values()) {
      if (benchmark.chosen(SHAPES).contains(shape.word())) {
        benchmark.measure(shape);
      }
    }
    benchmark.ratios.stream().sorted().forEach(System.out::println);
    benchmark.failures.forEach(System.err::println);
    System.exit(benchmark.failures.isEmpty() ? 0 : 1);
  }

  private List<String> chosen(List<String> all) {
    List<String> named = all.stream().filter(words::contains).toList();
    return named.isEmpty() ? all : named;
  }

  private void measure(IngestShape shape) throws IOException {
    Path file = shape.dataFile();
    Path job = shape.writeJob();
    double decoding = ParquetDecodingBaseline.cpu(file, DECODING_ROUNDS);
    System.out.println(
        format(
            "%s: %.1f MB of Parquet; decoding it alone takes %.2f s of CPU",
            shape.word(), Files.size(file) / MEGABYTE, decoding));
    for (String release : chosen(RELEASES)) {
      Map<String, JsonNode> results = new HashMap<>();
      for (String side : chosen(SIDES)) {
        results.put(side, median(release, side, job, file));
      }
      JsonNode ours = results.get("ours");
      JsonNode stock = results.get("stock");
      if (ours != null && release.equals(CURRENT)) {
        ratios.add(
            format(
                "against decoding alone: %s %.1f", shape.word(), number(ours, "cpu") / decoding));
      }
      if (ours != null && stock != null) {
        compare(shape, release, stock, ours);
      }
    }
  }

  private void compare(IngestShape shape, String release, JsonNode stock, JsonNode ours) {
    String subject = shape.word() + " on Pinot " + release;
    for (String fact : List.of("rows", "columns", "indexes")) {
      if (!ours.get(fact).equals(stock.get(fact))) {
        failures.add(
            format("%s: the %s differ: %s and %s", subject, fact, stock.get(fact), ours.get(fact)));
      }
    }
    double size = number(ours, "packed") / number(stock, "packed");
    System.out.println(
        format("  %-5s  our archive is %.3f times the size of stock's", release, size));
    if (size > LARGEST_ARCHIVE) {
      failures.add(subject + ": our archive is over 10% larger than stock's");
    }
    ratios.add(
        format(
            "%s %s %.1f",
            release.equals(CURRENT) ? "ratio" : "on Pinot " + release + ":",
            shape.word(),
            number(stock, "cpu") / number(ours, "cpu")));
  }

  private static JsonNode median(String release, String side, Path job, Path file)
      throws IOException {
    boolean current = release.equals(CURRENT);
    boolean stock = side.equals("stock");
    Rounds count = stock ? STOCK_ROUNDS : OUR_ROUNDS;
    List<JsonNode> rounds =
        PinotClasspathLauncher.run(
                current ? PinotHome.currentController() : PinotHome.oldest(),
                "TimedSegmentBuild",
                side,
                job.toString(),
                file.toString(),
                Integer.toString(count.warmUps()),
                Integer.toString(count.timed()),
                Boolean.toString(current))
            .lines()
            .filter(line -> line.startsWith("round "))
            .map(line -> Json.parse(line.substring(line.indexOf('{'))))
            .toList();
    JsonNode median =
        rounds.stream()
            .skip(count.warmUps())
            .sorted(Comparator.comparingDouble(round -> number(round, "cpu")))
            .toList()
            .get(count.timed() / 2);
    System.out.println(
        format(
            "  %-5s  %-5s  CPU %5.2f s, wall %5.2f s, peak heap %3.0f MB, packed %.1f MB%s",
            release,
            side,
            number(median, "cpu"),
            number(median, "wall"),
            number(rounds.get(rounds.size() - 1), "heap") / MEGABYTE,
            number(median, "packed") / MEGABYTE,
            stock ? "" : format("; first round %.2f s of CPU", number(rounds.get(0), "cpu"))));
    return median;
  }

  private static double number(JsonNode round, String name) {
    return round.get(name).asDouble();
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }
}
