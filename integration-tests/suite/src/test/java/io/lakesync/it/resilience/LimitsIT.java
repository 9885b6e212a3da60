package io.lakesync.it.resilience;

import static org.assertj.core.api.Assertions.assertThat;

import io.delta.kernel.types.DataType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.lakesync.it.clusters.RestartableCluster;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DataFile;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** A source past a stated limit is refused, by the run itself wherever the log can tell. */
@ResourceLock(Locks.RESTARTABLE_CLUSTER)
class LimitsIT {
  private final Pinot pinot = RestartableCluster.shared().pinot();

  @Test
  void tooManyColumns() {
    List<StructField> fields = new ArrayList<>(KernelTable.COLUMNS.fields());
    while (fields.size() <= 10_000) {
      fields.add(new StructField("c" + fields.size(), LongType.LONG, true));
    }
    assertRefusedWithNoTask(
        new KernelTable(new StructType(fields)).definition(),
        "The source has 10001 columns, and the limit is 10000.");
  }

  @Test
  void nestingTooDeep() {
    DataType nested = LongType.LONG;
    for (int level = 0; level <= 100; level++) {
      nested = new StructType().add("inner", nested);
    }
    assertRefusedWithNoTask(
        new KernelTable(KernelTable.COLUMNS.add("deep", nested)).definition(),
        "\"deep\" nests deeper than the limit of 100 levels.");
  }

  @Test
  void tooManySegments() {
    KernelTable source = new KernelTable();
    source.claim(50_001, 1024);
    assertRefusedWithNoTask(
        source.definition().set("lakesync.segment.targetSize", "1KB"),
        "The mirror would have 50001 segments, and the limit is 50000.");
  }

  @Test
  @Tag("soak")
  void tooManyFiles() {
    KernelTable source = new KernelTable();
    source.claim(1_200_001, 1024);
    assertRefusedWithNoTask(source.definition(), "over 1200000 files, which is the limit.");
  }

  @Test
  void aValueTooLarge() {
    KernelTable source = new KernelTable();
    DataFile file = source.write(1, id -> "x".repeat((64 << 20) + 1), CompressionCodecName.ZSTD, 1);
    source.commit(List.of(file), List.of());
    try (Mirror mirror = pinot.create(source.definition().column("note", "STRING"))) {
      assertThat(mirror.syncError()).contains("note", "over the limit of 64 MiB");
      assertThat(mirror.dataSegments()).isEmpty();
    }
  }

  private void assertRefusedWithNoTask(TableDefinition definition, String reason) {
    try (Mirror mirror = pinot.create(definition)) {
      assertThat(mirror.syncError()).contains(reason);
      assertThat(mirror.status().hasNonNull("swap")).isFalse();
    }
  }
}
