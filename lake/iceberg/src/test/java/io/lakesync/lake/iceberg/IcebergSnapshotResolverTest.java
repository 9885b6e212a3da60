package io.lakesync.lake.iceberg;

import static io.lakesync.lake.iceberg.IcebergTestTable.row;
import static io.lakesync.lake.iceberg.IcebergTestTable.unpartitioned;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IcebergSnapshotResolverTest {
  @TempDir Path folder;
  private IcebergTestTable written;

  @BeforeEach
  void create() {
    written =
        new IcebergTestTable(
            folder, FileFormat.AVRO, 1, unpartitioned(optional(1, "id", Types.IntegerType.get())));
  }

  @Test
  void everyStateCanBeHadAgainByItsId() throws IOException {
    List<Snapshot> states = new ArrayList<>(List.of(latest(Map.of())));
    long first = append(1);
    states.add(latest(Map.of()));
    written.table.updateSchema().addColumn("note", Types.StringType.get()).commit();
    states.add(latest(Map.of()));
    written.table.updateProperties().set("owner", "sales").commit();
    assertThat(latest(Map.of())).isEqualTo(states.get(2));
    append(2);

    assertThat(states).map(Snapshot::id).containsExactly("empty@0", "" + first, first + "@1");
    try (LakeTable lake = written.open()) {
      assertThat(states).allSatisfy(state -> assertThat(lake.at(state.id())).isEqualTo(state));
      assertThat(states)
          .map(state -> IcebergTestTable.rows(lake, state))
          .containsExactly(List.of(), List.of("1"), List.of("1 null"));
      for (String never : List.of("empty", first + "@9", "9".repeat(30))) {
        assertThatThrownBy(() -> lake.at(never)).hasMessageContaining("no snapshot \"" + never);
      }
    }
  }

  @Test
  void aFailureOfTheLibraryIsNamedWithoutItsWords() throws IOException {
    Path file =
        Path.of(written.append(IcebergTestTable.row(1)).location().replaceFirst("^file:", ""));
    Files.write(file, new byte[(int) Files.size(file)]);
    Files.deleteIfExists(file.resolveSibling("." + file.getFileName() + ".crc"));

    try (LakeTable lake = written.open()) {
      Snapshot snapshot = lake.latest();
      Slice slice = IcebergTestTable.slices(lake, snapshot).get(0);
      assertThatThrownBy(() -> lake.readByLibrary(snapshot, slice, snapshot.columns(), batch -> {}))
          .hasMessageContainingAll("Iceberg's reader fails on", file.getFileName().toString())
          .hasMessageNotContaining("Avro data file");
    }
  }

  @Test
  void aBranchHasTheTablesSchemaAndATagItsSnapshots() throws IOException {
    long first = append(1);
    written.table.manageSnapshots().createBranch("audit").createTag("v1", first).commit();
    written.table.updateSchema().addColumn("note", Types.StringType.get()).commit();
    append(2);

    assertThat(latest(Map.of("iceberg.ref", "audit")).id()).isEqualTo(first + "@1");
    assertThat(latest(Map.of("iceberg.ref", "v1")).id()).isEqualTo("" + first);
    assertThatThrownBy(() -> latest(Map.of("iceberg.ref", "v2")))
        .hasMessageContainingAll("no branch or tag \"v2\"", "[audit, main, v1]");
  }

  @Test
  void theBacklogFollowsParentsAndEndsAtARollback() throws IOException {
    long first = append(1);
    long second = append(2);
    Optional<Instant> since =
        Optional.of(Instant.ofEpochMilli(written.table.snapshot(second).timestampMillis()));
    long third = append(3);
    try (LakeTable lake = written.open()) {
      assertThat(lake.backlog("empty@0", lake.latest())).map(Backlog::commits).contains(3L);
      written.table.expireSnapshots().expireSnapshotId(first).commit();
      assertThat(lake.backlog("" + first, lake.latest())).contains(new Backlog(2, since));
      assertThat(lake.backlog("" + third, lake.latest()))
          .contains(new Backlog(0, Optional.empty()));
      written.table.manageSnapshots().rollbackTo(second).commit();
      assertThat(lake.backlog("" + third, lake.latest())).isEmpty();
    }
  }

  @Test
  void aFileThatWasAddedTwiceHasItsRowsTwice() throws IOException {
    DataFile file = written.append(row(1));
    written.table.newFastAppend().appendFile(file).commit();

    assertThat(written.slices()).map(Slice::id).doesNotHaveDuplicates();
    assertThat(written.rows()).containsExactly("1", "1");
  }

  @Test
  void aHintThatLagsIsFollowedToTheNewestVersion() throws IOException {
    append(1);
    written.table.updateProperties().set("write.metadata.compression-codec", "gzip").commit();
    append(2);
    Files.writeString(inMetadata("version-hint.text"), "1\n");
    assertThat(written.rows()).containsExactlyInAnyOrder("1", "2");

    Files.writeString(inMetadata("version-hint.text"), "9");
    assertThatThrownBy(written::rows).hasMessageContaining("names version 9");
  }

  @Test
  void withNoHintOnlyALoneOrANamedMetadataFileIsRead() throws IOException {
    append(1);
    Files.delete(inMetadata("version-hint.text"));
    assertThatThrownBy(written::rows)
        .isInstanceOf(LakeException.class)
        .hasMessageContainingAll("2 metadata files and no version-hint.text", "catalog");

    Location file = new Location("file:" + inMetadata("v2.metadata.json"), Map.of());
    assertThat(new IcebergFormat().holdsTable(file)).isTrue();
    try (LakeTable lake = new IcebergFormat().open(file)) {
      assertThat(IcebergTestTable.rows(lake, lake.latest())).containsExactly("1");
    }
    Files.delete(inMetadata("v1.metadata.json"));
    assertThat(written.rows()).containsExactly("1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "format-version":1 | "format-version":4,"last-sequence-number":0,"next-row-id":0 | format version is 4
          "format-version":1 | "format-version":9                      | needs a newer LakeSync
          "properties":{     | "properties":{"encryption.key-id":"k",  | encryption
          "properties":{     | "properties":                           | not whole JSON
          """)
  void whatCannotBeReadIsRefusedByName(String text, String replacement, String reason)
      throws IOException {
    Path file = inMetadata("v1.metadata.json");
    Files.writeString(file, Files.readString(file).replace(text, replacement));

    assertThatThrownBy(written::rows)
        .isInstanceOf(LakeException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void anEncryptedDataFileIsRefused() throws IOException {
    DataFile file = written.append(row(1));
    written
        .table
        .newFastAppend()
        .appendFile(
            DataFiles.builder(written.table.spec())
                .copy(file)
                .withEncryptionKeyMetadata(ByteBuffer.allocate(4))
                .build())
        .commit();

    assertThatThrownBy(written::slices).hasMessageContaining("Iceberg's encryption");
  }

  private long append(int id) throws IOException {
    written.append(row(id));
    return written.table.currentSnapshot().snapshotId();
  }

  private Snapshot latest(Map<String, String> options) {
    try (LakeTable lake = new IcebergFormat().open(new Location("file:" + folder, options))) {
      return lake.latest();
    }
  }

  private Path inMetadata(String name) {
    return folder.resolve("metadata").resolve(name);
  }
}
