package io.lakesync.benchmarks;

import io.lakesync.benchmarks.BenchmarkTableSchema.ColumnType;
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
 * A hundred columns of generated events: a time, a unique id, and others with 0% to 90% nulls and
 * with ten to a million distinct values.
 */
final class WideEventsDataset {
  private static final int OTHER_COLUMNS = 98;
  private static final long START = Instant.parse("2024-01-01T00:00:00Z").toEpochMilli();
  private static final List<ColumnType> TYPES =
      List.of(
          ColumnType.STRING,
          ColumnType.INT,
          ColumnType.STRING,
          ColumnType.LONG,
          ColumnType.DOUBLE,
          ColumnType.STRING,
          ColumnType.BOOLEAN);
  private static final List<Double> NULL_FRACTIONS = List.of(0.0, 0.05, 0.3, 0.6, 0.9);
  private static final List<Integer> CARDINALITIES = List.of(10, 10, 100, 1000, 10_000, 1_000_000);

  static final BenchmarkTableSchema TABLE_SCHEMA =
      new BenchmarkTableSchema(
          columns(),
          """
          {"invertedIndexColumns": ["c0", "c2"], "createInvertedIndexDuringSegmentGeneration": true,
           "rangeIndexColumns": ["c3"], "nullHandlingEnabled": true}
          """);

  private WideEventsDataset() {}

  static Path write(Path file, int rows) throws IOException {
    Random random = new Random(1);
    return TABLE_SCHEMA.write(
        file,
        IntStream.range(0, rows).boxed().toList(),
        (number, row) -> fill(number, row, random));
  }

  private static Map<String, ColumnType> columns() {
    Map<String, ColumnType> columns = new LinkedHashMap<>();
    columns.put("happened", ColumnType.TIMESTAMP);
    columns.put("id", ColumnType.STRING);
    IntStream.range(0, OTHER_COLUMNS)
        .forEach(i -> columns.put("c" + i, TYPES.get(i % TYPES.size())));
    return columns;
  }

  private static void fill(int number, Group row, Random random) {
    row.add(0, START + number * 10L + random.nextInt(1000));
    row.add(1, new UUID(random.nextLong(), random.nextLong()).toString());
    for (int i = 0; i < OTHER_COLUMNS; i++) {
      if (random.nextDouble() >= NULL_FRACTIONS.get(i % NULL_FRACTIONS.size())) {
        int value = random.nextInt(CARDINALITIES.get(i % CARDINALITIES.size()));
        switch (TYPES.get(i % TYPES.size())) {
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
