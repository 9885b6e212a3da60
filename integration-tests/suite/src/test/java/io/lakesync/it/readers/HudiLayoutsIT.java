package io.lakesync.it.readers;

import static io.lakesync.it.sources.HudiSource.BULK_INSERT;
import static io.lakesync.it.sources.HudiSource.COPY_ON_WRITE;
import static io.lakesync.it.sources.HudiSource.KEYED;
import static io.lakesync.it.sources.HudiSource.MERGE_ON_READ;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.HudiSource;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.testing.Spark;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * However a Hudi table lays out its keys, folders and files, it gives the rows that Spark reads.
 */
@ResourceLock(Locks.HUDI_SPARK)
class HudiLayoutsIT {
  private static final String GENERATOR =
      "hoodie.table.keygenerator.class = org.apache.hudi.keygen.";
  private static final String DAYS =
      """
      hoodie.keygen.timebased.timestamp.type = DATE_STRING
      hoodie.keygen.timebased.input.dateformat = yyyy-MM-dd
      hoodie.keygen.timebased.output.dateformat = yyyy/MM/dd
      """;
  private static final String VALUES =
      "id BIGINT, ts BIGINT, yes BOOLEAN, single FLOAT, price DECIMAL(12,2), wide DECIMAL(30,4),"
          + " moment TIMESTAMP, raw BINARY, prices MAP<STRING, DECIMAL(12,2)>, nest STRUCT<at:"
          + " STRING, tags: ARRAY<STRUCT<k: STRING, n: INT>>>, shard INT, day STRING";
  private static final String WRITE =
      """
      INSERT INTO $t SELECT id, %1$sL, IF(id = 1, NULL, id > 2), FLOAT(id + 0.1),
        CAST(-id - 0.%1$s AS DECIMAL(12,2)), CAST(id * 1e20 + 0.5 AS DECIMAL(30,4)),
        TIMESTAMP'2024-03-10 02:30:00.123456', X'00FF', map('a', CAST(%1$s.5 AS DECIMAL(12,2)), 'b', NULL),
        named_struct('at', 'noon', 'tags', array(named_struct('k', 'Zoë 😀', 'n', 1))),
        INT(id %% 2), '2024-01-0' || (1 + id %% 2)
      FROM range(%2$s)
      """;

  enum Layout {
    ORC("day", HudiSource.ORC_FILES),
    PARQUET_LOG_BLOCKS("day", "hoodie.logfile.data.block.format = parquet"),
    LOG_ONLY_GROUPS("day", "hoodie.index.type = INMEMORY"),
    NO_META_FIELDS(
        "",
        "hoodie.populate.meta.fields = false\nhoodie.spark.sql.optimized.writes.enable = false"),
    METADATA_TABLE("day", "hoodie.metadata.enable = true"),
    DROPPED_PARTITION_COLUMNS(
        "shard, day", "hoodie.datasource.write.drop.partition.columns = true"),
    COMPLEX_KEYS("shard, day", GENERATOR + "ComplexKeyGenerator"),
    TIMESTAMP_KEYS("day", DAYS + GENERATOR + "TimestampBasedKeyGenerator"),
    CUSTOM_KEYS(
        "shard, day",
        DAYS
            + "hoodie.datasource.write.partitionpath.field = shard:simple,day:timestamp\n"
            + GENERATOR
            + "CustomKeyGenerator"),
    CHANGE_DATA_CAPTURE("day", "hoodie.table.cdc.enabled = true");

    private final String partitions;
    private final String settings;

    Layout(String partitions, String settings) {
      this.partitions = partitions;
      this.settings = settings;
    }
  }

  /** Hudi 0.15 cannot itself read this table as ORC, or without meta fields. */
  @ParameterizedTest
  @EnumSource(
      mode = Mode.EXCLUDE,
      names = {"ORC", "NO_META_FIELDS"})
  void hudi015(Layout layout) {
    upsertAndDelete(Spark.HUDI_0_15, layout);
  }

  @ParameterizedTest
  @EnumSource
  void hudi12(Layout layout) {
    upsertAndDelete(Spark.HUDI_1_2, layout);
  }

  private static void upsertAndDelete(Spark spark, Layout layout) {
    HudiSource table = HudiSource.local(spark);
    table
        .create(VALUES, layout.partitions, MERGE_ON_READ, KEYED, table.declare(layout.settings))
        .sql(WRITE.formatted(10, "6"), WRITE.formatted(20, "3, 8"), "DELETE FROM $t WHERE id = 2");
    assertThat(table.assertReadAsSparkDoes().column("id"))
        .containsExactlyInAnyOrder(0L, 1L, 3L, 4L, 5L, 6L, 7L);
    assertBoundsHold(table);
  }

  private static void assertBoundsHold(HudiSource source) {
    try (LakeTable table = source.open(Map.of())) {
      SliceBounds.assertHold(table, table.latest());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void oddPartitionValuesOfRowsWithGeneratedKeys(boolean dropped) {
    HudiSource table =
        HudiSource.local(Spark.HUDI_1_2)
            .set(BULK_INSERT)
            .create(
                "id BIGINT, region STRING",
                "region",
                COPY_ON_WRITE,
                "'hoodie.datasource.write.partitionpath.urlencode' = 'true'",
                "'hoodie.datasource.write.drop.partition.columns' = '" + dropped + "'")
            .sql(
                "INSERT INTO $t VALUES (1, 'a b:c'), (2, NULL), (3, ''), (4, 'x/y=%41'), (5,"
                    + " 'default')");
    assertThat(table.assertReadAsSparkDoes().column("region"))
        .containsExactlyInAnyOrder("a b:c", null, null, "x/y=%41", "default");
    assertBoundsHold(table);
  }

  @Test
  void changesOfTypeAndNestedRenamesInHudi12() {
    changesOfTypeAndNestedRenames(Spark.HUDI_1_2, "1.1F");
  }

  @Test
  void changesOfTypeAndNestedRenamesInHudi015() {
    // Hudi 0.15 widens 1.1F one way in a base file and another way in a log.
    changesOfTypeAndNestedRenames(Spark.HUDI_0_15, "1.5F");
  }

  private static void changesOfTypeAndNestedRenames(Spark spark, String single) {
    HudiSource table =
        HudiSource.local(spark)
            .set(HudiSource.SCHEMA_ON_READ, "spark.sql.parquet.enableVectorizedReader = false")
            .create(
                "id BIGINT, ts BIGINT, a INT, b FLOAT, c DECIMAL(5,2), d DATE, e STRING, f LONG,"
                    + " gone INT, nest STRUCT<x: INT, y: STRING>",
                "",
                MERGE_ON_READ,
                KEYED);
    String write =
        "INSERT INTO $t SELECT id, %sL, 7, %s, 1.25, DATE'2024-02-29', '12.345', 9L, 3,"
            + " named_struct('x', 1, 'y', 'why') FROM range(%s)";
    table.sql(
        write.formatted(10, single, 4),
        write.formatted(20, single, 2),
        "ALTER TABLE $t ALTER COLUMN a TYPE STRING",
        "ALTER TABLE $t ALTER COLUMN b TYPE DOUBLE",
        "ALTER TABLE $t ALTER COLUMN c TYPE DECIMAL(20,4)",
        "ALTER TABLE $t ALTER COLUMN d TYPE STRING",
        "ALTER TABLE $t ALTER COLUMN e TYPE DECIMAL(9,2)",
        "ALTER TABLE $t ALTER COLUMN f TYPE DOUBLE",
        "ALTER TABLE $t ALTER COLUMN nest.x TYPE BIGINT",
        "ALTER TABLE $t RENAME COLUMN nest.y TO z",
        "ALTER TABLE $t DROP COLUMN gone",
        "ALTER TABLE $t ADD COLUMNS (gone INT)");
    assertThat(table.assertReadAsSparkDoes().column("gone")).hasSize(4).containsOnlyNulls();
  }
}
