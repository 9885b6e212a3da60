package io.lakesync.it.formats;

import static io.lakesync.it.sources.HudiSource.COPY_ON_WRITE;
import static io.lakesync.it.sources.HudiSource.KEYED;
import static io.lakesync.it.sources.HudiSource.MERGE_ON_READ;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.HudiOperations;
import io.lakesync.it.sources.HudiSource;
import io.lakesync.testing.MaskedName;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.QueryWatcher;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.Spark;
import io.lakesync.testing.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Spark changes a Hudi table step by step, and after each step Pinot holds what Spark reads. */
@ResourceLock(Locks.SHARED_CLUSTER)
class HudiHistoryIT {
  /** {@code HudiOperationsIT} has every operation, version and table type, without a cluster. */
  @Test
  void pinotEqualsSparkAfterEachChangeAndNoQuerySeesAnythingBetween() {
    HudiSource source = HudiSource.local(Spark.HUDI_1_2).byLibraryToo();
    HudiOperations operations = new HudiOperations(source, MERGE_ON_READ, Map.of());
    Rows first = source.rows().keep(HudiOperations.MIRRORED::contains);
    TableDefinition definition =
        TableDefinition.of("hudi", source.uri, first.columns())
            .column("units", "LONG")
            .set("lakesync.segment.targetSize", "1KB")
            .set("tableMaxNumTasks", "2");
    try (Mirror mirror = Sandbox.shared().pinot().create(definition).sync();
        QueryWatcher watcher = mirror.watch("amount", "units", "ts")) {
      List<MaskedName> masked = new ArrayList<>();
      operations.followWith(
          rows -> {
            watcher.allow(rows);
            masked.addAll(mirror.sync().maskedSegments());
            mirror.assertHolds(rows);
          });
      operations.duplicates();
      operations.upsertsAndDeletes();
      operations.partialMerge();
      operations.compaction();
      operations.rollback();
      operations.schemaEvolution();
      watcher.assertSawOnlyWholeVersions();
      assertThat(masked.isEmpty()).as("no mask was used").isNotEqualTo(PinotHome.sandboxHasMasks());
    }
  }

  /** Hudi 1.2 fails to write a date to ORC. */
  @Test
  void datesInOrcReachPinot() {
    HudiSource table = HudiSource.local(Spark.HUDI_0_15);
    table
        .create(
            "id BIGINT, ts BIGINT, day DATE, old DATE",
            "",
            COPY_ON_WRITE,
            KEYED,
            table.declare(HudiSource.ORC_FILES))
        .sql(
            "INSERT INTO $t VALUES (1, 1, DATE'2024-02-29', DATE'1900-01-01'), (2, 1, NULL, NULL)");
    assertThat(table.files()).anyMatch(file -> file.endsWith(".orc"));
    Rows rows = table.query("SELECT id, day, old FROM $t");
    assertThat(rows.size()).isEqualTo(2);
    try (Mirror mirror =
        Sandbox.shared().pinot().create(TableDefinition.of("hudi", table.uri, rows.columns()))) {
      mirror.sync().assertHolds(rows);
    }
  }
}
