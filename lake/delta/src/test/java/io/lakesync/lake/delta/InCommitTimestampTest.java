package io.lakesync.lake.delta;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.LakeTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InCommitTimestampTest {
  private static final Instant COPIED = Instant.parse("2001-02-03T04:05:06Z");

  @TempDir Path folder;

  @Test
  void aBacklogStartsAtACommitsOwnTimeOnceTheTableRecordsIt() throws IOException {
    Instant start = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    KernelWrittenDeltaTable writer = new KernelWrittenDeltaTable(folder, Map.of());
    writer.insert(1);
    writer.set(Map.of("delta.enableInCommitTimestamps", "true"));
    writer.insert(2);
    writer.checkpoint();
    Files.setLastModifiedTime(writer.published(1), FileTime.from(COPIED));
    Files.setLastModifiedTime(writer.published(3), FileTime.from(COPIED));
    Files.delete(writer.published(2));

    try (LakeTable table = new HandwrittenDeltaTable(folder).open()) {
      assertThat(since(table, "0")).contains(COPIED);
      assertThat(since(table, "1")).isEmpty();
      assertThat(since(table, "2").orElseThrow()).isBetween(start, Instant.now().plusSeconds(1));
    }
  }

  private static Optional<Instant> since(LakeTable table, String mirrored) {
    return table.backlog(mirrored, table.latest()).orElseThrow().since();
  }
}
