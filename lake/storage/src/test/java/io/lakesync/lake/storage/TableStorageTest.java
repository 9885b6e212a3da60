package io.lakesync.lake.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.Location;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableStorageTest {
  @TempDir java.nio.file.Path folder;

  @Test
  void aLibrarysFileSystemReadsButCannotChangeAnything() throws IOException {
    Files.writeString(folder.resolve("kept"), "rows");
    try (TableStorage storage = TableStorage.open(location())) {
      Path kept = new Path(storage.root(), "kept");
      Path other = new Path(storage.root(), "other");
      FileSystem files = kept.getFileSystem(storage.configuration());

      List<ThrowingCallable> changes =
          List.of(
              () -> files.create(kept, true).close(),
              () -> files.createFile(other).build().close(),
              () -> files.append(kept).close(),
              () -> files.rename(kept, other),
              () -> files.delete(kept, true),
              () -> files.mkdirs(other));

      assertThat(changes)
          .allSatisfy(change -> assertThatThrownBy(change).isInstanceOf(IOException.class));
      try (InputStream in = files.open(kept)) {
        assertThat(in).hasContent("rows");
      }
    }
    assertThat(folder.toFile().list()).containsExactly("kept");
  }

  @Test
  void clientsWithFleetingKeysEndWithTheirLeaseAndOthersWaitForTheNext() throws IOException {
    Location location = new Location("file:" + folder, Map.of());
    TableStorage lasting = TableStorage.open(location);
    TableStorage fleeting = TableStorage.openForSingleUse(location);
    lasting.close();
    fleeting.close();

    assertThat(lasting.fileSystem(lasting.root()).exists(lasting.root())).isTrue();
    assertThatThrownBy(() -> fleeting.fileSystem(fleeting.root())).hasMessageContaining("closed");
  }

  @Test
  void librariesGetNoSecrets() {
    try (TableStorage storage =
        TableStorage.open(new Location("s3a://b/t", Map.of("fs.s3a.secret.key", "made-up")))) {
      assertThat(storage.configuration()).noneMatch(entry -> entry.getValue().contains("made-up"));
    }
  }

  @Test
  void aListingStartsAfterANameAndLeavesOutFolders() throws IOException {
    for (String name : List.of("3", "1", "20", "2")) {
      Files.writeString(folder.resolve(name), name);
    }
    Files.createDirectory(folder.resolve("4"));

    try (TableStorage storage = TableStorage.open(location())) {
      assertThat(storage.filesAfter(storage.root(), "2"))
          .map(file -> file.name() + ":" + file.size())
          .containsExactly("20:2", "3:1");
      assertThat(storage.filesStartingWith(storage.root(), Set.of("2")))
          .map(ListedFile::name)
          .containsExactly("2", "20");
    }
  }

  @Test
  void aMissingFileIsNamedWithItsRemedy() {
    try (TableStorage storage = TableStorage.open(location())) {
      assertThat(storage.explain(new UncheckedIOException(new FileNotFoundException("part-0"))))
          .hasMessageContainingAll(location().uri(), "missing (part-0)", "Restore it");
    }
  }

  @Test
  void storageThatDoesNotAnswerIsQuotedByItsRootCauseAlone() {
    Throwable refused = new ConnectException("Connection refused\nand more");
    Throwable wrapped = new ConnectException("getFileStatus: Unable to execute: Unable to execute");
    try (TableStorage storage = TableStorage.open(new Location("s3a://b/t", Map.of()))) {
      assertThat(storage.explain(wrapped.initCause(refused)))
          .hasMessage(
              "Cannot read s3a://b/t: the storage does not answer (Connection refused). Check the"
                  + " endpoint and the network.");
    }
  }

  @Test
  void onlyTheStoreAndHadoopsOptionsDecideWhichTablesShareClients() {
    ClientPoolKey one =
        ClientPoolKey.of(new Location("s3a://b/t", Map.of("fs.s3a.secret.key", "one")), false);

    assertThat(List.of("s3a://b/other", "s3a://c/t"))
        .map(uri -> new Location(uri, Map.of("fs.s3a.secret.key", "one", "lakesync.scratch", "/a")))
        .map(location -> ClientPoolKey.of(location, false).equals(one))
        .containsExactly(true, false);
    assertThat(
            ClientPoolKey.of(new Location("s3a://b/t", Map.of("fs.s3a.secret.key", "two")), false))
        .isNotEqualTo(one);
  }

  private Location location() {
    return new Location("file:" + folder, Map.of());
  }
}
