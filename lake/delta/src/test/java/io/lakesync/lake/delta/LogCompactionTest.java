package io.lakesync.lake.delta;

import static io.lakesync.lake.delta.HandwrittenDeltaTable.METADATA;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.PROTOCOL;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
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
      FileTime written = Files.getLastModifiedTime(writer.published(covered));
      Files.setLastModifiedTime(
          Files.writeString(writer.published(covered), "unreadable"), written);
    }

    assertThat(table.values(0)).containsExactly(2);
    assertThat(table.latest()).isEqualTo(snapshot);
    assertThat(table.slices()).isEqualTo(slices);
  }

  @Test
  void aRemoveThatExpiredAfterTheDefaultWeekStillHidesItsFile() throws IOException {
    KernelWrittenDeltaTable writer = compactedWithoutItsRemove(Map.of());
    shift(writer.published(2), Duration.ofDays(-8));

    assertThat(new HandwrittenDeltaTable(folder).values(0)).containsExactly(2);
  }

  @Test
  void aRemoveThatExpiredAtOnceStillHidesItsFile() throws IOException {
    compactedWithoutItsRemove(Map.of("delta.deletedFileRetentionDuration", "interval 1 second"));

    assertThat(new HandwrittenDeltaTable(folder).values(0)).containsExactly(2);
  }

  @Test
  void aCompactionThatIsLeftFromAnEarlierLogIsIgnored() throws IOException {
    HandwrittenDeltaTable table = new HandwrittenDeltaTable(folder);
    String name = "00000000000000000000.00000000000000000001.compacted.json";
    table.log(name, PROTOCOL, METADATA, table.add("earlier", 1));
    shift(folder.resolve("_delta_log/" + name), Duration.ofMinutes(-1));
    table.commit(0, PROTOCOL, METADATA.replace("the-id", "newer"));
    table.commit(1, table.add("newer", 2));

    assertThat(table.latest().tableId()).isEqualTo("newer");
    assertThat(table.values(0)).containsExactly(2);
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

  private KernelWrittenDeltaTable compactedWithoutItsRemove(Map<String, String> properties)
      throws IOException {
    KernelWrittenDeltaTable writer = new KernelWrittenDeltaTable(folder, properties);
    writer.insert(1);
    writer.delete(1);
    writer.insert(2);
    writer.compact(2, 3, Long.MAX_VALUE);
    assertThat(
            folder.resolve("_delta_log/00000000000000000002.00000000000000000003.compacted.json"))
        .content()
        .doesNotContain("remove");
    return writer;
  }

  private static void shift(Path file, Duration fromNow) throws IOException {
    Files.setLastModifiedTime(file, FileTime.from(Instant.now().plus(fromNow)));
  }
}
