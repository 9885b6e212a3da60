package io.lakesync.lake.hudi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The base files here are empty, since nothing opens them. */
class HudiChangedSlicesTest {
  @TempDir Path folder;
  private HandwrittenHudiTable table;
  private final List<Slice> added = new ArrayList<>();

  @BeforeEach
  void writeTwoPartitions() throws IOException {
    table = new HandwrittenHudiTable(folder, "hoodie.table.type=COPY_ON_WRITE");
    write("100", "east/a");
    write("101", "west/b");
  }

  @Test
  void onlyThePartitionsThatWereWrittenAreListed() throws IOException {
    Snapshot from = latest();
    write("102", "west/b");
    Files.delete(table.root.resolve("east/a_0-1-1_100.parquet"));

    assertThat(changesSince(from)).contains(Set.of("west/b"));
    assertThat(added).singleElement().matches(slice -> slice.locator().contains("_102.parquet"));
    assertThatThrownBy(table::read).hasMessageContaining("a file is missing (east/");
  }

  @Test
  void archivingIsPassedUntilItTakesTheEarlierSnapshotsLastCommit() throws IOException {
    Snapshot from = latest();
    write("102", "east/c");
    archive("100");
    assertThat(changesSince(from)).contains(Set.of("east/c"));

    archive("101");
    assertThat(changesSince(from)).isEmpty();
  }

  @Test
  void aSlowWriteIsFoundUnlessItIsArchivedBeforeTheNextLook() throws IOException {
    write("103", "west/b");
    String fingerprint = latest().fingerprint();
    table.write(".hoodie/102.deltacommit.inflight", "");
    Snapshot from = latest();
    assertThat(from.fingerprint()).isEqualTo(fingerprint);
    write("102", "east/a");
    assertThat(changesSince(from)).contains(Set.of("east/a"));

    Files.delete(table.root.resolve(".hoodie/102.deltacommit.inflight"));
    archive("100", "101", "102");
    assertThat(changesSince(from)).isEmpty();
  }

  private void write(String instant, String fileGroup) throws IOException {
    String file = fileGroup + "_0-1-1_" + instant + ".parquet";
    table.write(file, "");
    table.write(Path.of(file).resolveSibling(".hoodie_partition_metadata").toString(), "");
    table.commit(instant, file, 0);
  }

  private void archive(String... instants) throws IOException {
    for (String instant : instants) {
      Files.delete(table.root.resolve(".hoodie/" + instant + ".deltacommit"));
    }
  }

  private Snapshot latest() {
    try (LakeTable open = table.open()) {
      return open.latest();
    }
  }

  private Optional<Set<String>> changesSince(Snapshot from) {
    try (LakeTable open = table.open()) {
      return open.changedSlices(from, open.latest(), List.of(), (s, none) -> added.add(s));
    }
  }
}
