package io.lakesync.it.readers;

import static io.lakesync.it.sources.HudiSource.COPY_ON_WRITE;
import static io.lakesync.it.sources.HudiSource.KEYED;
import static io.lakesync.it.sources.HudiSource.MERGE_ON_READ;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.HudiSource;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Spark;
import io.lakesync.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Where a Hudi file disagrees with its folder or its table, the value is the one Spark reads. */
@ResourceLock(Locks.HUDI_SPARK)
class HudiValuesIT {
  private static final String STAY_IN_FOLDER =
      """
      hoodie.index.type = GLOBAL_SIMPLE
      hoodie.simple.index.update.partition.path = false
      """;
  private static final String[] BY_FOLDER = {"us", "us", null, null, "aA", "b", "x/y%41"};
  private static final String[] BY_FILE = {"us", "eu", "", "eu", "a%41", "a=b", "x/y%41"};

  @Test
  void hudi12TakesAPartitionColumnFromTheFolder() {
    HudiSource table = moveRows(HudiSource.local(Spark.HUDI_1_2), MERGE_ON_READ);
    table.sql("INSERT INTO $t VALUES (1, 3, 'c', 'us')");
    assertThat(table.files()).anyMatch(file -> file.contains(".log."));
    assertRegions(table, BY_FOLDER);
    assertBoundsHold(table);
  }

  @Test
  void hudi015TakesItFromTheFolderOfACopyOnWriteTable() {
    HudiSource table = moveRows(HudiSource.local(Spark.HUDI_0_15), COPY_ON_WRITE);
    assertRegions(table, BY_FOLDER);
    assertBoundsHold(table);
  }

  @Test
  void hudi015TakesItFromTheFilesOfAMergeOnReadTable() {
    assertRegions(moveRows(HudiSource.local(Spark.HUDI_0_15), MERGE_ON_READ), BY_FILE);
  }

  @Test
  void hudi015TakesItFromTheFilesUnderSchemaOnRead() {
    HudiSource table =
        HudiSource.local(Spark.HUDI_0_15)
            .set(HudiSource.SCHEMA_ON_READ, "spark.sql.parquet.enableVectorizedReader = false");
    moveRows(table, COPY_ON_WRITE).sql("ALTER TABLE $t RENAME COLUMN code TO tag");
    assertRegions(table, BY_FILE);
  }

  @Test
  void hudi12TakesAnOrderingFieldFromTheFiles() {
    HudiSource table = HudiSource.local(Spark.HUDI_1_2).byLibraryToo().set(STAY_IN_FOLDER);
    table
        .create(
            "id INT, day INT", "day", COPY_ON_WRITE, "primaryKey = 'id', preCombineField = 'day'")
        .sql("INSERT INTO $t VALUES (1, 1)", "INSERT INTO $t VALUES (1, 2)");
    assertThat(table.assertReadAsSparkDoes().column("day")).containsExactly(2L);
  }

  @Test
  void foldersGiveValuesOfOtherTypesThanText() {
    HudiSource table = HudiSource.local(Spark.HUDI_1_2).byLibraryToo().set(STAY_IN_FOLDER);
    table
        .create(
            "id INT, ts BIGINT, yes BOOLEAN, day DATE, price DECIMAL(5,2), rate DOUBLE, n BIGINT",
            "yes, day, price, rate, n",
            COPY_ON_WRITE,
            KEYED)
        .sql(
            "INSERT INTO $t VALUES (1, 1, true, DATE'2024-01-02', 1.5, 1.1D, -1)",
            "INSERT INTO $t VALUES (1, 2, false, DATE'2025-01-02', 2.5, 2.1D, NULL)");
    assertThat(table.assertReadAsSparkDoes().column("n")).containsExactly(-1L);
    assertBoundsHold(table);
  }

  @Test
  void millisecondsThatHudi015LabelledAsMicrosecondsAreReadAsHudi12Does() {
    mislabelledMilliseconds("avro");
  }

  @Test
  void mislabelledMillisecondsInParquetLogBlocks() {
    mislabelledMilliseconds("parquet");
  }

  private static void mislabelledMilliseconds(String logBlocks) {
    HudiSource table =
        HudiSource.local(Spark.HUDI_0_15).set("hoodie.logfile.data.block.format = " + logBlocks);
    String write =
        "INSERT INTO $t SELECT id, %1$sL, at, named_struct('all', array(at), 'by', map('k', at))"
            + " FROM (SELECT id, timestamp_micros(1700000000120 + %1$s) AS at FROM range(%1$s, 3))";
    table
        .create(
            "id BIGINT, ts BIGINT, at TIMESTAMP,"
                + " nest STRUCT<all: ARRAY<TIMESTAMP>, by: MAP<STRING, TIMESTAMP>>",
            "",
            MERGE_ON_READ,
            KEYED)
        .sql(write.formatted(1), write.formatted(2));
    assertThat(table.files()).anyMatch(file -> file.contains(".log."));
    // Spark cannot declare milliseconds, as a writer with an Avro schema of its own does.
    Path commit = table.folder().resolve(table.commits().get(1));
    Unchecked.run(
        () -> {
          Files.writeString(
              commit, Files.readString(commit).replace("timestamp-micros", "timestamp-millis"));
          Files.deleteIfExists(commit.resolveSibling("." + commit.getFileName() + ".crc"));
        });

    HudiSource newer = new HudiSource(Spark.HUDI_1_2, table.uri).byLibraryToo();
    newer.sql("CREATE TEMP VIEW $t USING hudi OPTIONS (path '" + table.uri + "')");
    assertThat(newer.assertReadAsSparkDoes().column("at"))
        .containsExactlyInAnyOrder(
            Instant.parse("2023-11-14T22:13:20.121Z"), Instant.parse("2023-11-14T22:13:20.122Z"));
  }

  /** Rows 2 and 4 get another region, and stay in their folders. */
  private static HudiSource moveRows(HudiSource table, String type) {
    return table
        .byLibraryToo()
        .set(STAY_IN_FOLDER)
        .create(
            "id INT, ts BIGINT, code CHAR(4), region STRING",
            "region",
            type,
            KEYED,
            "'hoodie.datasource.write.hive_style_partitioning' = 'false'")
        .sql(
            "INSERT INTO $t SELECT col1, 1L, 'a', col2 FROM VALUES (1, 'us'), (2, 'us'), (3, ''),"
                + " (4, NULL), (5, 'a%41'), (6, 'a=b'), (7, 'x/y%41')",
            "INSERT INTO $t VALUES (2, 2, 'b', 'eu'), (4, 2, 'b', 'eu')");
  }

  private static void assertRegions(HudiSource table, String... byId) {
    Rows rows = table.assertReadAsSparkDoes();
    assertThat(rows.values())
        .hasSameSizeAs(byId)
        .allSatisfy(
            row ->
                assertThat(row.get("region"))
                    .isEqualTo(byId[((Long) row.get("id")).intValue() - 1]));
  }

  private static void assertBoundsHold(HudiSource source) {
    try (LakeTable table = source.open(Map.of())) {
      SliceBounds.assertHold(table, table.latest());
    }
  }
}
