package io.lakesync.benchmarks;

import io.lakesync.benchmarks.BenchmarkTableSchema.Sort;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;

/**
 * A hundred columns of events: a time, a unique id, and others whose share of nulls runs from none
 * to nine in ten, and whose number of values from ten to a million.
 */
final class WideEventsDataset {
  private static final int OTHERS = 98;
  private static final long START = Instant.parse("2024-01-01T00:00:00Z").toEpochMilli();
  private static final List<Sort> SORTS =
      List.of(
          Sort.STRING, Sort.INT, Sort.STRING, Sort.LONG, Sort.DOUBLE, Sort.STRING, Sort.BOOLEAN);
  private static final List<Double> NULLS = List.of(0.0, 0.05, 0.3, 0.6, 0.9);
  private static final List<Integer> VALUES = List.of(10, 10, 100, 1000, 10_000, 1_000_000);

  static final BenchmarkTableSchema SHAPE =
      new BenchmarkTableSchema(
          columns(),
          """
          {"invertedIndexColumns": ["c0", "c2"], "createInvertedIndexDuringSegmentGeneration": true,
           "rangeIndexColumns": ["c3"], "nullHandlingEnabled": true}
          """);

  private WideEventsDataset() {}

  static Path write(Path file, int rows) throws IOException {
    Random random = new Random(1);
    return SHAPE.write(
        file,
        IntStream.range(0, rows).boxed().toList(),
        (number, row) -> fill(number, row, random));
  }

  private static Map<String, Sort> columns() {
    Map<String, Sort> columns = new LinkedHashMap<>();
    columns.put("happened", Sort.TIMESTAMP);
    columns.put("id", Sort.STRING);
    IntStream.range(0, OTHERS).forEach(i -> columns.put("c" + i, SORTS.get(i % SORTS.size())));
    return columns;
  }

  private static void fill(int number, Group row, Random random) {
    row.add(0, START + number * 10L + random.nextInt(1000));
    row.add(1, new UUID(random.nextLong(), random.nextLong()).toString());
    for (int i = 0; i < OTHERS; i++) {
      if (random.nextDouble() >= NULLS.get(i % NULLS.size())) {
        int value = random.nextInt(VALUES.get(i % VALUES.size()));
        switch (SORTS.get(i % SORTS.size())) {
          case INT -> row.add(i + 2, value);
          case LONG -> row.add(i + 2, value * 1_000_003L);
          case DOUBLE -> row.add(i + 2, value / 100.0);
          case BOOLEAN -> row.add(i + 2, value % 2 == 0);
          default -> row.add(i + 2, "c" + i + "/" + Integer.toHexString(value * 0x9E3779B1));
        }
      }
    }
  }
}
