package io.lakesync.lake.delta;

import static io.lakesync.lake.delta.HandwrittenDeltaTable.METADATA;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.PROTOCOL;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogCompactionTest {
  @TempDir Path folder;

  @Test
  void aCompactionIsReadInPlaceOfItsCommitsAndChangesNoSnapshotOrSlice() throws IOException {
    HandwrittenDeltaTable table = new HandwrittenDeltaTable(folder);
    KernelWrittenDeltaTable writer = new KernelWrittenDeltaTable(folder, Map.of());
    writer.insert(1);
    writer.checkpoint();
    writer.insert(2);
    writer.delete(1);
    writer.insert(3);
    writer.delete(3);
    Snapshot snapshot = table.latest();
    List<Slice> slices = table.slices();

    writer.compact(2, 4);
    for (int covered = 2; covered <= 4; covered++) {
      Files.writeString(writer.published(covered), "unreadable");
    }

    assertThat(table.values(0)).containsExactly(2);
    assertThat(table.latest()).isEqualTo(snapshot);
    assertThat(table.slices()).isEqualTo(slices);
  }

  @Test
  void theChecksumOfACompactionsFirstVersionDoesNotHideItsLaterMetadata() throws IOException {
    HandwrittenDeltaTable table = new HandwrittenDeltaTable(folder);
    String newer = METADATA.replace("the-id", "newer");
    table.commit(0, PROTOCOL, METADATA);
    String both = PROTOCOL.substring(0, PROTOCOL.length() - 1) + "," + METADATA.substring(1);
    table.log("00000000000000000000.crc", both.replace("metaData", "metadata"));
    table.commit(1, newer);
    table.log("00000000000000000000.00000000000000000001.compacted.json", PROTOCOL, newer);

    assertThat(table.latest().tableId()).isEqualTo("newer");
  }
}
