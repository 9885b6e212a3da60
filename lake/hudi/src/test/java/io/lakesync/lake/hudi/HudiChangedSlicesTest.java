package io.lakesync.lake.hudi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The base files here are empty, since nothing opens them. */
class HudiChangedSlicesTest {
  @TempDir Path folder;
  private HandwrittenHudiTable table;
  private Path timeline;
  private final List<Slice> added = new ArrayList<>();

  @BeforeEach
  void writeTwoPartitions() throws IOException {
    table = new HandwrittenHudiTable(folder, "hoodie.table.type=COPY_ON_WRITE");
    timeline = table.root.resolve(".hoodie");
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

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void archivingIsPassedUntilItTakesTheEarlierSnapshotsLastCommit(boolean hudi1)
      throws IOException {
    write("102", "west/b");
    Snapshot from = latest();
    write("103", "east/c");
    if (hudi1) {
      upgrade();
    }
    archive("100");
    assertThat(changesSince(from)).contains(Set.of("east/c"));

    from = latest();
    archive("101");
    assertThat(changesSince(from)).contains(Set.of());

    archive("102", "103");
    assertThat(changesSince(from)).isEmpty();
  }

  @Test
  void aSlowWriteIsFoundWhileItIsActive() throws IOException {
    write("103", "west/b");
    Snapshot from = latest();
    write("102", "east/a");

    assertThat(changesSince(from)).contains(Set.of("east/a"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void nothingIsToldIfASlowWriteWasArchivedUnseen(boolean hudi1) throws IOException {
    write("103", "west/b");
    Snapshot from = latest();
    write("102", "east/a");
    if (hudi1) {
      upgrade();
    }
    archive("100", "101");
    archive("102");

    assertThat(changesSince(from)).isEmpty();
  }

  @Test
  void nothingIsToldIfAPendingWriteOlderThanAllOthersWasArchived() throws IOException {
    table.write(".hoodie/099.deltacommit.inflight", "");
    Snapshot from = latest();
    write("099", "east/c");
    Files.delete(timeline.resolve("099.deltacommit.inflight"));
    archive("099");

    assertThat(changesSince(from)).isEmpty();
  }

  @Test
  void nothingIsToldIfTheOldestCommitWasRolledBack() throws IOException {
    Snapshot from = latest();
    Files.delete(timeline.resolve("100.deltacommit"));
    Files.delete(table.root.resolve("east/a_0-1-1_100.parquet"));

    assertThat(changesSince(from)).isEmpty();
  }

  @Test
  void nothingIsToldIfAReplacecommitWasArchived() throws IOException {
    table.write(
        ".hoodie/102.replacecommit", "{\"partitionToReplaceFileIds\": {\"east\": [\"a\"]}}");
    write("103", "west/b");
    Snapshot from = latest();
    archive("100", "101");
    assertThat(changesSince(from)).contains(Set.of());

    Files.delete(timeline.resolve("102.replacecommit"));
    addToArchive(new TreeMap<>(Map.of("102", "replacecommit")));
    assertThat(changesSince(from)).isEmpty();
  }

  @Test
  void nothingIsToldIfASavepointThatArchivingPassedIsDeleted() throws IOException {
    write("102", "west/b");
    table.write(".hoodie/100.savepoint", "");
    archive("101");
    Snapshot from = latest();
    Files.delete(timeline.resolve("100.savepoint"));

    assertThat(changesSince(from)).isEmpty();
  }

  @Test
  void nothingIsToldIfAnInstantIsCommittedAgain() throws IOException {
    Snapshot from = latest();
    Files.delete(table.root.resolve("west/b_0-1-1_101.parquet"));
    write("101", "west/c");
    Files.setLastModifiedTime(
        timeline.resolve("101.deltacommit"), FileTime.from(Instant.now().plusSeconds(1)));
    write("102", "east/a");

    assertThat(changesSince(from)).isEmpty();
  }

  private void write(String instant, String fileGroup) throws IOException {
    String file = fileGroup + "_0-1-1_" + instant + ".parquet";
    table.write(file, "");
    table.write(Path.of(file).resolveSibling(".hoodie_partition_metadata").toString(), "");
    table.commit(instant, file, 0);
  }

  /** Moves the timeline to Hudi 1's folder. The commits keep their old names and encoding. */
  private void upgrade() throws IOException {
    Path properties = timeline.resolve("hoodie.properties");
    Files.writeString(properties, Files.readString(properties).replace("version=5", "version=8"));
    Path moved = Files.createDirectory(timeline.resolve("timeline"));
    try (DirectoryStream<Path> commits = Files.newDirectoryStream(timeline, "*commit")) {
      for (Path commit : commits) {
        Files.move(commit, moved.resolve(commit.getFileName()));
      }
    }
    timeline = moved;
  }

  private void archive(String... instants) throws IOException {
    NavigableMap<String, String> actions = new TreeMap<>();
    for (String instant : instants) {
      Files.delete(timeline.resolve(instant + ".deltacommit"));
      actions.put(instant, "deltacommit");
      actions.put(instant + "5", "clean");
    }
    addToArchive(actions);
  }

  private void addToArchive(NavigableMap<String, String> actions) throws IOException {
    if (timeline.endsWith("timeline")) {
      TimelineArchiveWriter.parquetFile(timeline.resolve("history"), actions);
    } else {
      TimelineArchiveWriter.logFile(timeline.resolve("archived"), actions);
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
