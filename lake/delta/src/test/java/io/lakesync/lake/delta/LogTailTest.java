package io.lakesync.lake.delta;

import static io.lakesync.lake.delta.HandwrittenDeltaTable.METADATA;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.PROTOCOL;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.action;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.field;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.metadata;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.remove;
import static io.lakesync.lake.delta.KernelWrittenDeltaTable.CATALOG_MANAGED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.storage.TableStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commits since an earlier snapshot tell, with the rest of the log left unread. */
class LogTailTest {
  @TempDir Path folder;

  @Test
  void itNamesTheFilesThatCameAndWent() throws IOException {
    HandwrittenDeltaTable table = new HandwrittenDeltaTable(folder);
    Map<String, Object> marked = table.file("marked", 1, 2);
    table.commit(0, PROTOCOL, METADATA, table.add("kept", 3), table.add("gone", 4));
    table.commit(1, action("add", marked));
    Snapshot from = table.latest();
    marked.put("deletionVector", HandwrittenDeltaTable.inlineVector(0));
    table.commit(2, remove("./gone"), table.add("brief", 5), table.add("new", 6));
    table.commit(3, remove("brief"), remove("marked"), action("add", marked));

    List<Slice> added = new ArrayList<>();
    assertThat(tail(table.open(), from, added).orElseThrow())
        .contains("gone", "marked")
        .doesNotContain("kept");
    assertThat(table.values(table.latest(), added, 0)).containsExactlyInAnyOrder(2, 6);
    assertThat(table.slices()).containsAll(added).hasSize(3);
  }

  @Test
  void neitherTheTailNorTheLatestSnapshotReadsWhatWasReadBefore() throws IOException {
    HandwrittenDeltaTable table = new HandwrittenDeltaTable(folder);
    Path first = table.commit(0, PROTOCOL, METADATA, table.add("a", 1));
    table.commit(1, table.add("b", 2));
    Snapshot from = table.latest();
    rewriteUnnoticed(first, "?".repeat((int) Files.size(first)));
    table.commit(2, table.add("c", 3));

    assertThat(tail(table.open(), from, new ArrayList<>())).contains(Set.of("c"));
    assertThatThrownBy(table::slices).isInstanceOf(LakeException.class);
  }

  @Test
  void aTableThatIsCopiedOverAnotherWithItsSizesAndTimesIsReadAnew() throws IOException {
    HandwrittenDeltaTable table = new HandwrittenDeltaTable(folder);
    Path first = table.commit(0, PROTOCOL, METADATA);
    Snapshot from = table.latest();
    rewriteUnnoticed(first, Files.readString(first).replace("the-id", "new-id"));

    assertThat(table.latest().tableId()).isEqualTo("new-id");
    assertThat(tail(table.open(), from, new ArrayList<>())).isEmpty();
  }

  @Test
  void itTellsNothingAfterAChangeOfSchemaOrOfHistoryOrAHugeCommit() throws IOException {
    HandwrittenDeltaTable table = new HandwrittenDeltaTable(folder);
    table.commit(0, PROTOCOL, METADATA);
    table.commit(1, table.add("a", 1));
    Snapshot rewritten = table.latest();
    table.commit(1, table.add("other", 1));
    Snapshot narrow = table.latest();
    List<Slice> added = new ArrayList<>();
    table.commit(2, table.add("b", 2));
    assertThat(tail(table.open(), rewritten, added)).isEmpty();

    table.commit(3, metadata(Map.of(), List.of(), field("n", "integer"), field("m", "long")));
    Snapshot wide = table.latest();
    assertThat(wide.columns()).hasSize(2);
    assertThat(tail(table.open(), narrow, added)).isEmpty();

    table.commit(4, table.add("c", 3), (" ".repeat(1 << 20) + "\n").repeat(64));
    assertThat(tail(table.open(), wide, added)).isEmpty();
    assertThat(added).isEmpty();
  }

  @Test
  void itPassesACheckpointButNotACleanedCommit() throws IOException {
    HandwrittenDeltaTable table = new HandwrittenDeltaTable(folder);
    KernelWrittenDeltaTable writer = new KernelWrittenDeltaTable(folder, Map.of());
    writer.insert(1);
    Snapshot from = table.latest();
    writer.insert(2);
    writer.insert(3);
    writer.checkpoint();
    List<Slice> added = new ArrayList<>();
    assertThat(tail(table.open(), from, added).orElseThrow()).hasSize(2);
    assertThat(table.values(table.latest(), added, 0)).containsExactlyInAnyOrder(2, 3);

    Files.delete(writer.published(2));
    assertThat(tail(table.open(), from, added)).isEmpty();
  }

  @Test
  void itHasTheCommitsThatACatalogRatifiedWhetherPublishedOrNot() throws IOException {
    HandwrittenDeltaTable table = new HandwrittenDeltaTable(folder);
    KernelWrittenDeltaTable writer = new KernelWrittenDeltaTable(folder, CATALOG_MANAGED);
    Supplier<LakeTable> open =
        () -> new DeltaTable(TableStorage.open(table.location()), Optional.of(writer.ratified()));
    writer.insert(1);
    Snapshot from;
    try (LakeTable staged = open.get()) {
      from = staged.latest();
    }
    writer.insert(2);
    writer.publish();
    writer.delete(1);

    List<Slice> added = new ArrayList<>();
    assertThat(tail(open.get(), from, added).orElseThrow()).hasSize(2);
    assertThat(table.values(from, added, 0)).containsExactly(2);
  }

  /** Closes the table. */
  private static Optional<Set<String>> tail(LakeTable table, Snapshot from, List<Slice> added) {
    try (table) {
      return table.changedSlices(from, table.latest(), List.of(), (s, none) -> added.add(s));
    }
  }

  private static void rewriteUnnoticed(Path file, String text) throws IOException {
    FileTime time = Files.getLastModifiedTime(file);
    Files.setLastModifiedTime(Files.writeString(file, text), time);
  }
}
