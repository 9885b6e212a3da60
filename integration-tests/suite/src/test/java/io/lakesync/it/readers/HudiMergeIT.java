package io.lakesync.it.readers;

import static io.lakesync.it.sources.HudiSource.KEYED;
import static io.lakesync.it.sources.HudiSource.MERGE_ON_READ;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.HudiSource;
import io.lakesync.it.sources.LakeRows;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Spark;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Merge-on-read tables give the rows that the Spark which wrote them reads, under every rule. */
@ResourceLock(Locks.HUDI_SPARK)
class HudiMergeIT {
  private static final String COLUMNS =
      "id BIGINT, note STRING, extra STRING, Op STRING, _hoodie_is_deleted BOOLEAN, ts ";
  private static final String PLAIN = "id BIGINT, note STRING, extra STRING, ts BIGINT";
  private static final String PAYLOADS = "org.apache.hudi.common.model.";

  @SuppressWarnings("ImmutableEnumChecker") // Each Spark is one shared process.
  enum Rule {
    OVERWRITE_IN_0_15(Spark.HUDI_0_15, payload("OverwriteWithLatestAvroPayload")),
    EVENT_TIME_IN_0_15(Spark.HUDI_0_15, payload("DefaultHoodieRecordPayload")),
    PARTIAL_PAYLOAD_IN_0_15(Spark.HUDI_0_15, payload("PartialUpdateAvroPayload")),
    NON_DEFAULTS_IN_0_15(Spark.HUDI_0_15, payload("OverwriteNonDefaultsWithLatestAvroPayload")),
    DMS_IN_0_15(Spark.HUDI_0_15, payload("AWSDmsAvroPayload")),
    COMMIT_TIME(Spark.HUDI_1_2, "hoodie.record.merge.mode = COMMIT_TIME_ORDERING"),
    EVENT_TIME(Spark.HUDI_1_2, "hoodie.record.merge.mode = EVENT_TIME_ORDERING"),
    PARTIAL_PAYLOAD(Spark.HUDI_1_2, payload("PartialUpdateAvroPayload")),
    DMS(Spark.HUDI_1_2, payload("AWSDmsAvroPayload")),

    PARTIAL_PAYLOAD_IN_VERSION_8(Spark.HUDI_1_2, payload("PartialUpdateAvroPayload"), version(8)),
    DMS_IN_VERSION_8(Spark.HUDI_1_2, payload("AWSDmsAvroPayload"), version(8)),
    OVERWRITE_IN_VERSION_6(Spark.HUDI_1_2, payload("OverwriteWithLatestAvroPayload"), version(6)),
    EVENT_TIME_IN_VERSION_6(Spark.HUDI_1_2, payload("DefaultHoodieRecordPayload"), version(6));

    private final Spark spark;
    private final String settings;

    Rule(Spark spark, String... settings) {
      this.spark = spark;
      this.settings = String.join("\n", settings);
    }

    HudiSource table(String columns) {
      HudiSource table = HudiSource.local(spark);
      return table.create(columns, "", MERGE_ON_READ, KEYED, table.declare(settings));
    }

    private static String payload(String name) {
      return "hoodie.datasource.write.payload.class = " + PAYLOADS + name;
    }

    private static String version(int version) {
      return "hoodie.write.table.version = " + version;
    }
  }

  @ParameterizedTest
  @EnumSource
  void lateUpdatesAndDeletes(Rule rule) {
    lateChanges(rule.table(COLUMNS + "BIGINT"), "BIGINT(ts)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          EVENT_TIME         | TIMESTAMP    | timestamp_micros(ts)
          EVENT_TIME_IN_0_15 | STRING       | lpad(ts, 3, '0')
          EVENT_TIME_IN_0_15 | DECIMAL(9,2) | CAST(ts / 100 AS DECIMAL(9,2))
          EVENT_TIME         | DECIMAL(9,2) | CAST(ts / 100 AS DECIMAL(9,2))
          EVENT_TIME         | STRING       | lpad(ts, 3, '0')
          EVENT_TIME_IN_0_15 | TIMESTAMP    | timestamp_micros(ts)
          EVENT_TIME_IN_0_15 | DATE         | date_from_unix_date(ts)
          """)
  void eventTimesOfOtherTypes(Rule rule, String type, String value) {
    lateChanges(rule.table(COLUMNS + type), value);
  }

  /** Each id meets another order of update, late update, delete and late delete. */
  private static void lateChanges(HudiSource table, String ts) {
    String write =
        "INSERT INTO $t SELECT BIGINT(id), '%s', IF(op = 'N', NULL, 'x%1$s'), op, op = 'D', %s"
            + " FROM VALUES %s AS t(id, ts, op)";
    table.sql(
        write.formatted(
            "base",
            ts,
            rows("1 10 I, 2 10 I, 3 10 I, 4 10 I, 5 10 I, 6 10 I, 7 10 I, 8 10 I, 9 10 I")),
        write.formatted(
            "first", ts, rows("1 20 U, 2 5 U, 3 20 N, 4 5 D, 5 20 D, 6 20 U, 7 20 U, 8 20 D")),
        write.formatted("second", ts, rows("1 15 U, 3 15 U, 5 15 U, 6 15 D, 7 30 N, 8 30 U")));
    assertThat(table.files()).anyMatch(file -> file.contains(".log."));
    assertThat(table.assertReadAsSparkDoes().column("note")).contains("base");
  }

  private static String rows(String compact) {
    return compact.replaceAll("(\\d+) (\\d+) (\\w)", "($1, $2, '$3')");
  }

  @ParameterizedTest
  @EnumSource(names = {"EVENT_TIME", "COMMIT_TIME"})
  void partialUpdatesOfDifferentColumnsAddUpAndLeaveOtherRowsUntouched(Rule rule) {
    String merge =
        "MERGE INTO $t t USING (SELECT id, '%2$s' AS v, %3$sL AS ts FROM range(%4$s)) s"
            + " ON t.id = s.id WHEN MATCHED THEN UPDATE SET t.%1$s = s.v, t.ts = s.ts";
    HudiSource table =
        rule.table(PLAIN)
            .sql(
                "INSERT INTO $t SELECT id, 'base', 'base', 10L FROM range(5)",
                merge.formatted("note", "first", 30, "0, 2"),
                merge.formatted("extra", "late", 20, "1, 3"));
    assertThat(table.assertReadAsSparkDoes().column("note")).contains("base", "first");
    assertThat(untouchedIds(table)).containsExactlyInAnyOrder(3L, 4L);

    // One block without positions makes the whole merge go by key.
    table.with(List.of("hoodie.write.record.positions = false"), "DELETE FROM $t WHERE id = 3");
    assertThat(table.assertReadAsSparkDoes().size()).isEqualTo(4);
    assertThat(untouchedIds(table)).containsExactly(4L);
  }

  private static List<Object> untouchedIds(HudiSource source) {
    try (LakeTable table = source.open(Map.of())) {
      Snapshot snapshot = table.latest();
      List<Slice> stored =
          LakeRows.slices(table, snapshot).stream()
              .map(slice -> slice.hasHalves() ? slice.withRows(Slice.Rows.STORED) : slice)
              .toList();
      return LakeRows.read(table, snapshot, stored, snapshot.columns()).column("id");
    }
  }

  @Test
  void logsLargerThanTheMergesMemorySpillAndLeaveNothingBehind() {
    String write =
        "INSERT INTO $t SELECT id, repeat(sha(id || '%1$s'), %2$s), NULL, %1$sL"
            + " FROM range(%3$s)";
    HudiSource table =
        Rule.EVENT_TIME
            .table(PLAIN)
            .byLibraryToo()
            .sql(
                write.formatted(10, 1, "3000"),
                write.formatted(20, 400, "0, 2400"),
                "DELETE FROM $t WHERE id % 7 = 0");
    Path scratch = Checkout.folder("spill").resolve("scratch");
    Rows rows = table.assertReadAsSparkDoes(Map.of("lakesync.scratch", scratch.toString()));
    assertThat(rows.size()).isEqualTo(2571);
    assertThat(scratch).isEmptyDirectory();
  }
}
