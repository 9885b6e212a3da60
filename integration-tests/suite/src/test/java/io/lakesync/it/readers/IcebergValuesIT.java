package io.lakesync.it.readers;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.sources.IcebergSource;
import io.lakesync.it.sources.LakeRows;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.testing.Rows;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Values that Spark reads from an Iceberg table otherwise than from a Delta table, or might. */
class IcebergValuesIT {
  @Test
  void anEmptyPartitionValueACharAndAStructWithOnlyNewFieldsAreReadAsSparkDoes() {
    IcebergSource source =
        IcebergSource.local()
            .sql(
                "CREATE TABLE $T (code CHAR(4), nest STRUCT<x: INT>, region STRING) USING iceberg"
                    + " PARTITIONED BY (region)",
                "INSERT INTO $T VALUES ('a', named_struct('x', 1), ''), ('b', NULL, NULL)",
                "ALTER TABLE $T ADD COLUMN nest.y INT",
                "ALTER TABLE $T DROP COLUMN nest.x");
    Rows expected = source.rows();
    assertThat(expected.column("region")).containsExactlyInAnyOrder("", null);
    try (LakeTable table = LakeRows.format("iceberg").open(new Location(source.uri(), Map.of()))) {
      Snapshot snapshot = table.latest();
      LakeRows.latest(table).assertEqualTo(expected);
      LakeRows.byLibrary(table, snapshot, LakeRows.slices(table, snapshot)).assertEqualTo(expected);
    }
  }
}
