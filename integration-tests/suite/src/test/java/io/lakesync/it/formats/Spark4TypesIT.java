package io.lakesync.it.formats;

import static io.lakesync.it.sources.IcebergSource.MERGE_ON_READ;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.clusters.RestartableCluster;
import io.lakesync.it.formats.VariantHistory.Dialect;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.it.sources.IcebergSource;
import io.lakesync.it.sources.ShreddedFiles;
import io.lakesync.it.sources.VariantQueries;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Spark;
import io.lakesync.testing.TableDefinition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Variants and the other types that Spark 3 cannot write. One class, so Spark 4 starts once. */
@Tag("extended")
@ResourceLock(Locks.RESTARTABLE_CLUSTER)
class Spark4TypesIT {
  private static final String POINT = "X'0101000000000000000000F03F0000000000000040'";

  private final Pinot pinot = RestartableCluster.shared().pinot();

  @AfterAll
  static void stopSpark() {
    Spark.VERSION_4.stop();
  }

  @Test
  void deltaVariantsEqualSparksAfterEveryKindOfChange() {
    DeltaSource source = DeltaSource.local(Spark.VERSION_4);
    new VariantHistory(source)
        .assertFollowedBy(
            pinot,
            new Dialect(
                "delta.enableDeletionVectors = true, delta.enableVariantShredding = false",
                "delta.enableVariantShredding = true",
                ".bin",
                () -> source.sql("OPTIMIZE $T")));
  }

  /** The writer picks its typed columns from a file's first rows, so later ones may not fit. */
  @Test
  void icebergVariantsEqualSparksAfterEveryKindOfChange() {
    IcebergSource source = IcebergSource.local(Spark.VERSION_4);
    new VariantHistory(source)
        .assertFollowedBy(
            pinot,
            new Dialect(
                "'format-version' = 3, " + MERGE_ON_READ,
                "'write.parquet.shred-variants' = true,"
                    + " 'write.parquet.variant-inference-buffer-size' = 1",
                ".puffin",
                // Sorted, so that the first row is an object, and the writer shreds.
                () ->
                    source.call(
                        "rewrite_data_files",
                        "strategy => 'sort'",
                        "sort_order => 'id'",
                        "options => map('rewrite-all', 'true')")));
  }

  /** Left to itself, Spark would give no typed column to values of mixed types. */
  @Test
  void deltaVariantsThatDoNotFitTheirTypedColumnsAreKept() {
    DeltaSource source =
        DeltaSource.local(Spark.VERSION_4)
            .with(
                "spark.sql.variant.forceShreddingSchemaForTest",
                "any bigint, n smallint, wide decimal(30, 20), user struct<name: string, age: int>,"
                    + " tags array<int>",
                "CREATE TABLE $T USING delta TBLPROPERTIES (delta.enableVariantShredding = true) AS"
                    + " SELECT id, v FROM ("
                    + VariantQueries.mixed(0, 60)
                    + ")");
    assertThat(ShreddedFiles.of(source.uri(), "v")).isNotEmpty();
    Rows expected = source.query("SELECT id, to_json(v) AS v FROM $T");
    assertMirrored(source.definition(expected), expected);
  }

  /** Open-source Delta writes times and intervals only with its check of types turned off. */
  @Test
  void deltaTimesIntervalsAndVoidsAreSpelledAsSparkSpellsThem() {
    DeltaSource source = DeltaSource.local(Spark.VERSION_4);
    source.with(
        "spark.databricks.delta.schema.typeCheck.enabled",
        "false",
        """
        CREATE TABLE $T USING delta AS
        SELECT *, NULL AS nothing, named_struct('span', span, 'nothing', NULL) AS nest FROM VALUES
          (1, TIME'12:00:00.5', INTERVAL '1-2' YEAR TO MONTH, INTERVAL 3 YEAR,
            INTERVAL '1 02:03:04.5' DAY TO SECOND, INTERVAL 5 HOUR),
          (2, TIME'00:00:00', INTERVAL '-0-11' YEAR TO MONTH, INTERVAL -1 YEAR,
            INTERVAL '-0 00:00:00.000001' DAY TO SECOND, INTERVAL -100 HOUR),
          (3, NULL, NULL, NULL, NULL, NULL) AS t(id, clock, age, term, span, shift)
        """);
    Rows expected =
        source.query(
            "SELECT id, string(clock), string(age), string(term), string(span), string(shift),"
                + " string(nothing), to_json(nest) AS nest FROM $T");
    assertMirrored(source.definition(expected), expected);
  }

  @Test
  void icebergGeometriesAreWellKnownBinaryAndUnknownsAreNull() {
    IcebergSource source = IcebergSource.local(Spark.VERSION_4);
    source.create(
        "TBLPROPERTIES ('format-version' = 3)",
        "SELECT id, place, CAST(place AS GEOMETRY(4326)) AS shape, NULL AS nothing"
            + " FROM (SELECT id, st_geogfromwkb(IF(id = 0, NULL, "
            + POINT
            + ")) AS place FROM range(2))");
    Rows expected =
        source.query(
            "SELECT id, st_asbinary(place) AS place, st_asbinary(shape) AS shape,"
                + " string(nothing) AS nothing FROM $T");
    assertMirrored(source.definition(expected), expected);
  }

  private void assertMirrored(TableDefinition definition, Rows expected) {
    try (Mirror mirror = pinot.create(definition).sync()) {
      mirror.assertHolds(expected);
      mirror.assertVerifies();
    }
  }
}
