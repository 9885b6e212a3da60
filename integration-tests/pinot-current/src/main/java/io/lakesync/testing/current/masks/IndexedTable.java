package io.lakesync.testing.current.masks;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table with every kind of index that works with masks, and random rows for it. Its numbers are
 * multiples of a quarter, so that a sum does not depend on the order of the rows.
 */
public final class IndexedTable {
  /** The columns in the order of a row's values, with their types in Spark. */
  public static final String SPARK_COLUMNS =
      "id BIGINT, batch INT, city STRING, code STRING, amount INT, price DOUBLE, plain INT, note"
          + " STRING, doc STRING, tags ARRAY<STRING>, scores ARRAY<INT>, place BINARY";

  public static final String SCHEMA =
      """
      {"schemaName": "t", "enableColumnBasedNullHandling": true,
       "dimensionFieldSpecs": [
         {"name": "id", "dataType": "LONG"}, {"name": "batch", "dataType": "INT"},
         {"name": "city", "dataType": "STRING"}, {"name": "code", "dataType": "STRING"},
         {"name": "plain", "dataType": "INT", "defaultNullValue": -1},
         {"name": "note", "dataType": "STRING"}, {"name": "doc", "dataType": "JSON"},
         {"name": "tags", "dataType": "STRING", "singleValueField": false},
         {"name": "scores", "dataType": "INT", "singleValueField": false},
         {"name": "place", "dataType": "BYTES"}],
       "metricFieldSpecs": [
         {"name": "amount", "dataType": "INT"}, {"name": "price", "dataType": "DOUBLE"}]}
      """;

  public static final String CONFIG =
      """
      {"tableName": "t", "tableType": "OFFLINE", "tenants": {}, "metadata": {},
       "segmentsConfig": {"replication": "1", "segmentPushType": "REFRESH"},
       "tableIndexConfig": {"nullHandlingEnabled": true, "sortedColumn": ["batch"],
         "invertedIndexColumns": ["city", "tags"], "rangeIndexColumns": ["amount", "price"],
         "bloomFilterColumns": ["id", "code"], "jsonIndexColumns": ["doc"],
         "noDictionaryColumns": ["price", "note", "doc", "place"]},
       "fieldConfigList": [
         {"name": "code", "encodingType": "DICTIONARY", "indexTypes": ["FST"]},
         {"name": "note", "encodingType": "RAW", "indexTypes": ["TEXT"]},
         {"name": "place", "encodingType": "RAW", "indexTypes": ["H3"],
          "properties": {"resolutions": "5"}}]}
      """;

  static final List<String> WORDS =
      List.of("ash", "birch", "cedar", "elm", "fir", "oak", "pine", "yew");

  /** A word that only deleted rows have. */
  static final String ERASED = "erased";

  static final int BATCHES = 40;
  static final int AMOUNTS = 200;

  /** The first byte of a geographic point in Pinot. */
  private static final byte GEOGRAPHIC_POINT = (byte) 0x80;

  private IndexedTable() {}

  /** A row that stays. Each segment's batches overlap with the next one's. */
  public static List<@Nullable Object> row(long id, int segment, Random random) {
    return row(
        id, segment * 7 + random.nextInt(10), random.nextInt(AMOUNTS), () -> word(random), random);
  }

  /** A row to delete, whose values no other row has and which sorts first or last. */
  public static List<@Nullable Object> outlier(long id, Random random) {
    int sign = random.nextBoolean() ? 1 : -1;
    return row(
        id,
        sign * (BATCHES + random.nextInt(3)),
        sign * (AMOUNTS + random.nextInt(50)),
        () -> ERASED,
        random);
  }

  private static List<@Nullable Object> row(
      long id, int batch, int amount, Supplier<String> words, Random random) {
    return Arrays.asList(
        id,
        batch,
        sometimesNull(words.get(), random),
        words.get() + random.nextInt(10),
        amount,
        sometimesNull(amount / 4.0 + random.nextInt(3), random),
        sometimesNull(amount % 17, random),
        words.get() + " " + words.get(),
        "{\"kind\":\"%s\",\"size\":%d}".formatted(words.get(), random.nextInt(5)),
        Stream.generate(words).limit(random.nextInt(1, 4)).toList(),
        random.ints(random.nextInt(1, 4), 0, 20).map(score -> score + amount / 50).boxed().toList(),
        ByteBuffer.allocate(1 + 2 * Double.BYTES)
            .put(GEOGRAPHIC_POINT)
            .putDouble(random.nextDouble())
            .putDouble(random.nextDouble())
            .array());
  }

  static String word(Random random) {
    return WORDS.get(random.nextInt(WORDS.size()));
  }

  private static @Nullable Object sometimesNull(Object value, Random random) {
    return random.nextInt(10) == 0 ? null : value;
  }
}
