package io.lakesync.it.readers;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.sources.DeltaSource;
import io.lakesync.it.sources.LakeRows;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each kind of checkpoint gives the rows that Spark reads. */
class DeltaCheckpointsIT {
  private final DeltaSource source = DeltaSource.local();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "classic | 1000 | \\d+\\.checkpoint\\.parquet",
        "classic | 2    | \\d+\\.checkpoint\\.\\d+2\\.\\d+\\.parquet",
        "v2      | 2    | _sidecars/.*\\.parquet"
      })
  void aCheckpointStandsInForTheCleanedLog(String policy, int partSize, String checkpoint) {
    source.create(
        "PARTITIONED BY (region) TBLPROPERTIES (delta.enableDeletionVectors = true,"
            + " delta.checkpointPolicy = '"
            + policy
            + "')",
        DeltaSource.ORDERS);
    source.sql("DELETE FROM $T WHERE id = 1").checkpointAndCleanLog(partSize);
    source.sql("DELETE FROM $T WHERE region = 'south'");
    assertThat(source.files())
        .anyMatch(file -> file.matches("_delta_log/" + checkpoint))
        .doesNotContain("_delta_log/00000000000000000000.json");

    try (LakeTable table =
        LakeRows.format("delta").open(new Location("file:" + source.uri(), Map.of()))) {
      LakeRows.latest(table).assertEqualTo(source.rows());
    }
  }
}
