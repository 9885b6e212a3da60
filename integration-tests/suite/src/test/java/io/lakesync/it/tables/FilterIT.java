package io.lakesync.it.tables;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.it.sources.HudiSource;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Rows;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Request;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.Spark;
import io.lakesync.testing.TableDefinition;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** {@code lakesync.filter} keeps the rows that Spark's WHERE keeps, and opens only their files. */
@ResourceLock(Locks.SHARED_CLUSTER)
class FilterIT {
  private static final String ROWS =
      """
      SELECT * FROM VALUES
        (1, 1, 9007199254740993L, 0.1F, 0.0D, 1.50, 'a', true, DATE'2024-02-29',
          TIMESTAMP'2024-02-29 00:00:00', TIMESTAMP_NTZ'2024-02-29 10:00:00', '2024-02-29',
          named_struct('x', 1, 'in', named_struct('y', 'a'))),
        (2, -2, 9007199254740992L, 16777216F, -0.0D, -0.01, 'a_b%', false, DATE'2024-03-01',
          TIMESTAMP'2024-02-29 23:59:59.999999', TIMESTAMP_NTZ'2024-03-01 00:00:00', ' 2024-3-1 x',
          named_struct('x', NULL, 'in', named_struct('y', 'b'))),
        (3, 3, -1L, float('NaN'), double('NaN'), 2.00, '😀', true, DATE'1969-12-31',
          TIMESTAMP'1969-12-31 12:00:00', TIMESTAMP_NTZ'1969-12-31 12:00:00', '20240229',
          named_struct('x', 3, 'in', NULL)),
        (4, 0, 0L, float('-inf'), double('inf'), 0.10, '\uFFFD', false, current_date,
          timestamp(current_date - 1), TIMESTAMP_NTZ'2024-02-29 10:00:01', string(current_date - 1),
          named_struct('x', 0, 'in', named_struct('y', ''))),
        (5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
      AS t(id, n, big, f, d, price, s, yes, date, at, wall, text, nest)
      """;

  private static final List<String> PREDICATES =
      """
      n = 1
      n != 1
      1.5 > n
      n BETWEEN -2 AND 0
      n NOT BETWEEN 1 AND NULL
      n IN (1, 3.0, 7)
      n IN (1, NULL)
      n NOT IN (1, 0)
      n = NULL OR yes
      n > 0 AND NULL
      n IS DISTINCT FROM 1
      n IS NOT DISTINCT FROM nest.x
      big = 9007199254740993
      big = 9007199254740993e0
      big < 9007199254740992.5
      big <= n
      f = 0.1
      f = '0.1'
      f = 16777217
      f > 1e30
      f = CAST('NaN' AS FLOAT)
      d = 0
      d IN (0, 1)
      d > double('Infinity')
      d >= f
      isnan(d)
      price = 1.5
      price < 0.100000000000000000001
      price IN (2, -0.010)
      price > n
      s > '\uFFFD'
      s < 'a_'
      s LIKE '_'
      s NOT LIKE 'A%'
      s LIKE 'a\\_b\\%'
      s LIKE '%!%' ESCAPE '!'
      `s` IN ('a', '😀')
      yes
      yes < TRUE
      (n > 0) IS NOT TRUE
      yes IS FALSE
      date = '2024-02-29 10:00:00'
      date >= DATE '2024-03-01'
      date < TIMESTAMP '2024-02-29 00:00:01'
      date IN ('2024-02-29', '1969-12-31')
      date >= current_date - INTERVAL 90 DAYS
      date > at
      at > '2024-02-29'
      at = TIMESTAMP '2024-02-29 23:59:59.999999'
      at < '2024-02-29T02:00:00+02:00'
      at <= date_sub(current_date(), 1)
      wall = '2024-02-29 10:00:00'
      wall >= DATE '2024-03-01'
      text >= DATE '2024-03-01'
      text = date
      text = date_format(current_date - 1, 'yyyy-MM-dd')
      text < CAST(add_months(current_date, -1) AS STRING)
      nest IS NULL
      nest.x IS NOT NULL
      NEST.`in`.y >= 'a'
      """
          .lines()
          .toList();

  private final Pinot pinot = Sandbox.shared().pinot();

  /** Spark and the mirror must have one current date. */
  @BeforeEach
  void waitOutMidnight() throws InterruptedException {
    while (LocalTime.now(ZoneOffset.UTC).isAfter(LocalTime.of(23, 58))) {
      Thread.sleep(1000);
    }
  }

  /** One filter tries each predicate on a copy of the rows, and its negation on another. */
  @Test
  void everyPredicateIsTrueFalseOrNullAsInSpark() {
    List<String> cases =
        PREDICATES.stream().flatMap(p -> Stream.of("(" + p + ")", "NOT (" + p + ")")).toList();
    DeltaSource source =
        DeltaSource.local()
            .create("SELECT r.*, k FROM (%s) r, range(%s) copies(k)".formatted(ROWS, cases.size()));
    String kept =
        IntStream.range(0, cases.size())
            .mapToObj(k -> "WHEN " + k + " THEN " + cases.get(k))
            .collect(Collectors.joining(" ", "CASE k ", " END"));
    Rows expected = source.query("SELECT id, k FROM $T WHERE " + kept);
    String filter =
        IntStream.range(0, cases.size())
            .mapToObj(k -> "k = " + k + " AND " + cases.get(k))
            .collect(Collectors.joining(" OR "));
    try (Mirror mirror = pinot.create(source.definition(expected).set("lakesync.filter", filter))) {
      mirror.sync().assertHolds(expected);
    }
  }

  @Test
  void deltaFilesAreSkippedByPartitionAndByStatistics() {
    String days =
        "SELECT id, date_sub(current_date, INT(id DIV 2 %% 8)) AS day, string(id) AS unindexed,"
            + " IF(id DIV 16 %% 2 = 0, 'north', 'south') AS region FROM range(%s)";
    DeltaSource source =
        DeltaSource.local()
            .with(
                "spark.sql.files.maxRecordsPerFile",
                "4",
                """
                CREATE TABLE $T USING delta PARTITIONED BY (region) TBLPROPERTIES (
                  delta.columnMapping.mode = 'id', delta.enableDeletionVectors = true,
                  delta.dataSkippingNumIndexedCols = 2, delta.checkpointInterval = 2) AS
                """
                    + days.formatted("32"),
                "DELETE FROM $T WHERE id = 1",
                "ALTER TABLE $T RENAME COLUMN day TO placed",
                "INSERT INTO $T " + days.formatted("32, 48"));
    assertThat(source.files()).anyMatch(file -> file.endsWith("02.checkpoint.parquet"));
    assertThat(source.files()).filteredOn(FilterIT::isDataFile).hasSize(12);
    String filter = "region = 'north' AND placed >= date_sub(current_date, 2) AND unindexed <> '2'";
    String uri = S3Server.shared().newBucket() + "/orders";
    S3Server.shared().upload(Path.of(source.uri()), uri);
    Rows expected = source.query("SELECT id FROM $T WHERE " + filter);
    assertThat(expected.size()).isEqualTo(10);
    assertThat(filesOpened("delta", uri, filter, expected)).hasSize(4);
  }

  @Test
  void hudiFilesAreSkippedByPartition() {
    HudiSource source =
        HudiSource.local(Spark.HUDI_1_2)
            .set(HudiSource.BULK_INSERT)
            .create(
                "id BIGINT, ts BIGINT, day DATE", "day", HudiSource.COPY_ON_WRITE, HudiSource.KEYED)
            .sql(
                "INSERT INTO $t SELECT id, id + 0, date_sub(current_date, INT(id % 6)) FROM"
                    + " range(12)");
    String filter = "day > current_date - INTERVAL 2 DAYS AND ts > 0";
    String uri = S3Server.shared().newBucket() + "/trips";
    S3Server.shared().upload(source.folder(), uri);
    Rows expected = source.query("SELECT id, day FROM $t WHERE " + filter);
    assertThat(expected.size()).isEqualTo(3);
    assertThat(filesOpened("hudi", uri, filter, expected)).hasSize(2);
  }

  /** Mirrors a table, after which another run has nothing to do. */
  private Set<String> filesOpened(String format, String uri, String filter, Rows expected) {
    try (S3Front front = S3Server.shared().front();
        Mirror mirror =
            pinot.create(
                TableDefinition.of(format, uri, expected.columns())
                    .s3(front, S3Server.READER)
                    .set("lakesync.filter", filter))) {
      mirror.sync().assertHolds(expected);
      Set<String> segments = mirror.liveSegments();
      assertThat(mirror.sync().liveSegments()).isEqualTo(segments);
      return front.requests().stream()
          .map(S3Request::key)
          .filter(FilterIT::isDataFile)
          .collect(Collectors.toSet());
    }
  }

  private static boolean isDataFile(String key) {
    return key.endsWith(".parquet") && !key.contains("_delta_log");
  }
}
