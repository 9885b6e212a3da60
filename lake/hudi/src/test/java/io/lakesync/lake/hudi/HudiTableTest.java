package io.lakesync.lake.hudi;

import static io.lakesync.lake.hudi.HandwrittenHudiTable.LOG;
import static io.lakesync.lake.hudi.HandwrittenHudiTable.PARTITION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HudiTableTest {
  @TempDir Path folder;

  @Test
  void version5IsReadWithItsOwnEncodingOfDeletes() throws IOException {
    HandwrittenHudiTable table = new HandwrittenHudiTable(folder);
    table.rows("100", "a 10 first", "b 10 first", "c 10 first").commit("100");
    table.rows("101", "a 20 second").delete("101", "b", 20).delete("101", "c", 5).commit("101");
    assertThat(table.read()).containsExactlyInAnyOrder("a 20 second", "c 10 first");
  }

  @Test
  void anArchivedWriteCountsUnlessItWasRolledBack() throws IOException {
    HandwrittenHudiTable table = new HandwrittenHudiTable(folder).rows("100", "a 1 archived");
    table.rows("101", "b 1 undone").rows("102", "c 1 active").commit("102").rollBack("103", "101");
    assertThat(table.read()).containsExactlyInAnyOrder("a 1 archived", "c 1 active");
  }

  @Test
  void aPendingWriteThatIsOlderThanEveryCommitIsNotTakenForArchived() throws IOException {
    HandwrittenHudiTable table = new HandwrittenHudiTable(folder).rows("100", "a 1 pending");
    table.write(".hoodie/100.deltacommit.inflight", "");
    assertThat(table.rows("101", "b 1 done").commit("101").read()).containsExactly("b 1 done");
  }

  @Test
  void aCrashedWritersHalfBlockIsPassedOver() throws IOException {
    HandwrittenHudiTable table =
        new HandwrittenHudiTable(folder).rows("100", "a 1 first").commit("100");
    cutShort(table.rows("101", "b 1 crashed"));
    assertThat(table.read()).containsExactly("a 1 first");
    assertThat(table.rows("102", "c 1 later").commit("102").read())
        .containsExactlyInAnyOrder("a 1 first", "c 1 later");
  }

  @Test
  void aCommittedLogThatIsCutShortFailsThePlanAndTheRead() throws IOException {
    HandwrittenHudiTable written =
        new HandwrittenHudiTable(folder).rows("100", "a 1 first").commit("100");
    try (LakeTable table = written.open()) {
      Snapshot snapshot = table.latest();
      List<Slice> slices = new ArrayList<>();
      table.slices(snapshot, slices::add);
      cutShort(written);
      assertThatThrownBy(written::read).hasMessageContainingAll(LOG, "shorter");
      assertThatThrownBy(
              () -> table.read(snapshot, slices.get(0), Part.WHOLE, snapshot.columns(), b -> {}))
          .isInstanceOf(LakeException.class)
          .hasMessageContainingAll(LOG, "cut short");
    }
  }

  @Test
  void aSnapshotThatWasRolledBackHasNoSlicesToGive() throws IOException {
    HandwrittenHudiTable written =
        new HandwrittenHudiTable(folder).rows("100", "a 1 x").commit("100");
    try (LakeTable table = written.rows("101", "a 2 y").commit("101").open()) {
      Snapshot snapshot = table.latest();
      Files.delete(written.root.resolve(".hoodie/101.deltacommit"));
      assertThatThrownBy(() -> table.slices(snapshot, slice -> {}))
          .hasMessageContaining("snapshot 101 has been rolled back");
    }
  }

  @Test
  void aTableIsEmptyBeforeItsFirstCommitButNotOnceItHasLostItsTimeline() throws IOException {
    HandwrittenHudiTable table = new HandwrittenHudiTable(folder).rows("100", "a 1 x");
    assertThatThrownBy(table::read).hasMessageContainingAll("no commits", LOG);
    table.write(".hoodie/100.deltacommit.requested", "");
    assertThat(table.read()).isEmpty();
  }

  @Test
  void theBackupStandsInForPropertiesThatAreBeingReplaced() throws IOException {
    HandwrittenHudiTable table =
        new HandwrittenHudiTable(folder).rows("100", "a 1 x").commit("100");
    Path backup = table.root.resolve(".hoodie/hoodie.properties.backup");
    Files.move(table.root.resolve(".hoodie/hoodie.properties"), backup);
    table.write(".hoodie/hoodie.properties", "hoodie.table.type=COPY_ON_WRITE");
    assertThat(table.read()).containsExactly("a 1 x");
    Files.delete(backup);
    assertThatThrownBy(table::read).hasMessageContaining("hoodie.properties is missing or damaged");
  }

  @ParameterizedTest
  @CsvSource({
    "hoodie.table.base.file.format=LANCE, LANCE format",
    "hoodie.table.base.file.format=HFILE, HFILE format",
    "hoodie.bootstrap.base.path=/old, bootstrap table",
    "hoodie.table.version=4, table version 4",
    "hoodie.table.version=10, table version 10",
    "hoodie.table.format=ICEBERG, ICEBERG",
    "hoodie.compaction.payload.class=com.example.Absent, payload class com.example.Absent",
    "hoodie.compaction.payload.class=java.lang.String, java.lang.String cannot be used",
    "hoodie.compaction.record.merger.strategy=1234, custom record merger (strategy 1234)"
  })
  void whatCannotBeReadExactlyIsRefusedByName(String property, String name) throws IOException {
    HandwrittenHudiTable written = new HandwrittenHudiTable(folder, property);
    try (LakeTable table = written.open()) {
      assertThatThrownBy(table::latest)
          .isInstanceOf(LakeException.class)
          .hasMessageContainingAll(written.root.toString(), name);
    }
  }

  @Test
  void aCopyOnWriteTableNeedsNoPayloadClass() throws IOException {
    HandwrittenHudiTable table =
        new HandwrittenHudiTable(
            folder,
            "hoodie.table.type=COPY_ON_WRITE",
            "hoodie.compaction.payload.class=com.example.Absent");
    assertThat(table.read()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"part-0.parquet_100_hudiext, XTable", "group-0_0-1-1_100.lance, LANCE"})
  void aCommitOfForeignFilesIsRefusedByName(String file, String name) throws IOException {
    HandwrittenHudiTable table =
        new HandwrittenHudiTable(folder).commit("100", PARTITION + "/" + file, 1);
    table.write(PARTITION + "/" + file, "x");
    assertThatThrownBy(table::read).hasMessageContaining(name);
  }

  @Test
  void aValueOver64MibIsRefusedByName() throws IOException {
    HandwrittenHudiTable table =
        new HandwrittenHudiTable(folder)
            .rows("100", "a 1 " + "é".repeat((32 << 20) + 1))
            .commit("100");
    assertThatThrownBy(table::read).hasMessageContainingAll("\"note\"", "64 MiB");
  }

  private static void cutShort(HandwrittenHudiTable table) throws IOException {
    byte[] log = Files.readAllBytes(table.root.resolve(LOG));
    Files.write(table.root.resolve(LOG), Arrays.copyOf(log, log.length - 20));
  }
}
