package io.lakesync.it.readers;

import static io.lakesync.it.sources.HudiSource.COPY_ON_WRITE;
import static io.lakesync.it.sources.HudiSource.MERGE_ON_READ;
import static io.lakesync.it.sources.HudiSource.METADATA_TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.HudiOperations;
import io.lakesync.it.sources.HudiSource;
import io.lakesync.it.sources.LakeRows;
import io.lakesync.it.sources.LogTailCheck;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.testing.Rows;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Spark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** After each of Hudi's operations, the reader gives the rows that Spark reads. */
@ResourceLock(Locks.HUDI_SPARK)
class HudiOperationsIT {
  @AutoClose private LakeTable table;

  /** For each check of the table, whether the timeline told the changes since the one before. */
  private final List<Boolean> toldByTail = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({"0.15, cow", "0.15, mor", "1.2, cow", "1.2, mor"})
  void everyOperation(String hudi, String type) {
    HudiSource source = HudiSource.local(hudi.equals("0.15") ? Spark.HUDI_0_15 : Spark.HUDI_1_2);
    // Hudi's own reader merges late changes by the rules of 1.x, whoever wrote them.
    if (hudi.equals("1.2") || type.equals("cow")) {
      source.byLibraryToo();
    }
    HudiOperations operations =
        follow(source, type.equals("mor") ? MERGE_ON_READ : COPY_ON_WRITE, Map.of());
    operations.duplicates();
    operations.upsertsAndDeletes();
    // Hudi 0.15 fails to log an update of only some columns.
    if (hudi.equals("1.2") || type.equals("cow")) {
      operations.partialMerge();
    }
    operations.outOfOrderCompletion();
    operations.failedWrite();
    if (type.equals("mor")) {
      operations.compaction();
    }
    assertThat(toldByTail.subList(1, toldByTail.size())).containsOnly(true);
    operations.rollback();
    assertThat(toldByTail).endsWith(true, false);
    operations.savepointRestore();
    source.set(METADATA_TABLE);
    operations.clustering();
    operations.overwrites();
    assertThat(toldByTail).endsWith(true, true, true, true);
    operations.cleaningAndArchiving();
    // Hudi 0.15's vectorized reader fails once a type has changed.
    source.set("spark.sql.parquet.enableVectorizedReader = false");
    operations.schemaEvolution();
  }

  @Test
  void hudisOwnReaderAgreesOnHudi015LogsWithNoLateChange() {
    HudiOperations operations =
        follow(HudiSource.local(Spark.HUDI_0_15).byLibraryToo(), MERGE_ON_READ, Map.of());
    operations.outOfOrderCompletion();
    operations.failedWrite();
    operations.savepointRestore();
    operations.compaction();
  }

  @Test
  void cleaningAndArchivingWithNoMetadataTable() {
    follow(HudiSource.local(Spark.HUDI_1_2).byLibraryToo(), COPY_ON_WRITE, Map.of())
        .cleaningAndArchiving();
  }

  @Test
  void hudi015OnS3() {
    try (S3Front front = S3Server.shared().front()) {
      HudiSource source =
          new HudiSource(Spark.HUDI_0_15, S3Server.shared().newBucket() + "/orders").byLibraryToo();
      HudiOperations operations = follow(source, COPY_ON_WRITE, front.options(S3Server.READER));
      operations.duplicates();
      operations.upsertsAndDeletes();
      operations.clustering();
      operations.overwrites();
    }
  }

  /**
   * Follows the table as a mirror does: it keeps one reader open, and reads a slice only when its
   * id is new. So a slice whose rows change under the same id fails the test.
   */
  private HudiOperations follow(HudiSource source, String type, Map<String, String> options) {
    HudiOperations operations = new HudiOperations(source, type, options);
    Map<String, Rows> bySlice = new HashMap<>();
    table = source.open(options);
    LogTailCheck tail = new LogTailCheck();
    operations.followWith(
        expected -> {
          toldByTail.add(tail.follow(table));
          Snapshot snapshot = table.latest();
          List<Field> columns =
              snapshot.columns().stream()
                  .filter(column -> HudiOperations.MIRRORED.contains(column.name()))
                  .toList();
          List<Map<String, Object>> rows = new ArrayList<>();
          for (Slice slice : LakeRows.slices(table, snapshot)) {
            Rows read =
                bySlice.computeIfAbsent(
                    snapshot.tableId() + slice.id(),
                    id -> LakeRows.read(table, snapshot, List.of(slice), columns));
            rows.addAll(read.values());
          }
          new Rows(List.of(), rows).assertEqualTo(expected);
        });
    return operations;
  }
}
