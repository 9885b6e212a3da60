package io.lakesync.it.tables;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DataFile;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import java.util.List;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/**
 * One small row group that gives a column of 7.2 MB, at a target size that allows a column 2 MB in
 * each segment.
 */
@ResourceLock(Locks.SHARED_CLUSTER)
@Tag("extended")
class SegmentSizesIT {
  private static final int ROWS = 18_000;
  private static final int LENGTH = 400;

  private final Pinot pinot = Sandbox.shared().pinot();
  private final KernelTable source = new KernelTable();

  @Test
  void aHighlyCompressedRowGroupIsCutEvenlyByItsFooter() {
    DataFile file =
        source.write(
            ROWS,
            id -> id + "x".repeat(LENGTH),
            CompressionCodecName.ZSTD,
            ParquetWriter.DEFAULT_BLOCK_SIZE);
    source.commit(List.of(file), List.of());
    try (Mirror mirror = pinot.create(withText("note"))) {
      assertThat(
              pinot
                  .get("/lakesync/tables/" + mirror.name() + "/plan")
                  .at("/build/segments")
                  .asInt())
          .isEqualTo(4);
      assertFourEvenSegments(mirror.sync());
    }
  }

  @Test
  void whatNoFooterShowsIsCutByTheNextPlanWithNoFailure() {
    source.append(1, ROWS);
    TableDefinition padded =
        withText("padded")
            .configure(
                "/ingestionConfig",
                "{\"transformConfigs\": [{\"columnName\": \"padded\", \"transformFunction\": \"rpad(note, %s, 'x')\"}]}"
                    .formatted(LENGTH));
    try (Mirror mirror = pinot.create(padded)) {
      assertThat(
              pinot
                  .get("/lakesync/tables/" + mirror.name() + "/plan")
                  .at("/build/segments")
                  .asInt())
          .isOne();
      assertFourEvenSegments(mirror.sync());
      assertThat(mirror.status().hasNonNull("failure")).isFalse();
    }
  }

  private TableDefinition withText(String column) {
    TableDefinition table =
        source.definition().set("lakesync.segment.targetSize", "1MB").column(column, "STRING");
    table.field(column).put("maxLength", 2 * LENGTH);
    return table;
  }

  private void assertFourEvenSegments(Mirror mirror) {
    assertThat(mirror.select("$segmentName, COUNT(*)", "GROUP BY $segmentName"))
        .map(row -> row.get(1).asInt())
        .containsExactly(ROWS / 4, ROWS / 4, ROWS / 4, ROWS / 4);
    assertThat(mirror.liveSegments()).hasSize(5);
    assertThat(mirror.checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());
    mirror.assertVerifies();
  }
}
