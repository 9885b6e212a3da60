package io.lakesync.lake.delta;

import static io.lakesync.lake.delta.KernelWrittenDeltaTable.CATALOG_MANAGED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.catalogs.client.RatifiedCommits;
import io.lakesync.lake.storage.TableStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The table has the row 1 at version 1, and turns catalog-managed at version 2. */
class CatalogManagedTableTest {
  @TempDir Path folder;
  private KernelWrittenDeltaTable writer;
  private HandwrittenDeltaTable byPath;
  private Snapshot unmanaged;
  private List<Slice> unmanagedSlices;

  @BeforeEach
  void turnATableCatalogManaged() throws IOException {
    byPath = new HandwrittenDeltaTable(folder);
    writer = new KernelWrittenDeltaTable(folder, Map.of());
    writer.insert(1);
    unmanaged = byPath.latest();
    unmanagedSlices = byPath.slices();
    writer.set(CATALOG_MANAGED);
  }

  @Test
  void byPathItIsRefusedWithTheSettingsThatKeepItsSlices() {
    try (LakeTable table = open(writer.ratified())) {
      assertThat(table.at("1")).isEqualTo(unmanaged);
      Snapshot managed = table.latest();
      assertThat(managed.tableId()).isEqualTo(unmanaged.tableId());
      assertThat(managed.columns()).isEqualTo(unmanaged.columns());
      assertThat(slices(table, managed)).isEqualTo(unmanagedSlices);
    }
    assertThatThrownBy(byPath::latest)
        .hasMessageContainingAll(
            "catalog-managed",
            "remove delta.ingestion.table.uri, and its fs and adls.* settings",
            "delta.ingestion.table.catalog.type to unity",
            "delta.ingestion.table.catalog.uri",
            "delta.ingestion.table.name");
  }

  @Test
  void unpublishedCommitsAreFollowedPinnedAndCounted() throws IOException {
    Instant start = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    writer.insert(2);
    writer.delete(1);
    assertThat(writer.published(3)).doesNotExist();

    try (LakeTable table = open(writer.ratified())) {
      assertThat(values(table, table.at("3"))).containsExactlyInAnyOrder(1, 2);
      Snapshot latest = table.latest();
      assertThat(values(table, latest)).containsExactly(2);
      Backlog backlog = table.backlog("2", latest).orElseThrow();
      assertThat(backlog.commits()).isEqualTo(2);
      assertThat(backlog.since().orElseThrow()).isBetween(start, Instant.now().plusSeconds(1));
    }
  }

  @Test
  void nothingBeyondTheRatifiedVersionIsShown() throws IOException {
    RatifiedCommits none = writer.ratified();
    writer.insert(2);
    RatifiedCommits one = writer.ratified();
    writer.insert(3);
    assertShows(none, 1);
    assertShows(one, 1, 2);

    writer.publish();
    writer.compact(3, 4);
    assertShows(none, 1);
    assertShows(one, 1, 2);

    writer.checkpoint();
    assertShows(none, 1);
    assertShows(one, 1, 2);
    assertShows(writer.ratified(), 1, 2, 3);
  }

  @Test
  void theCatalogsCommitWinsOverAnyOtherOfItsVersion() throws IOException {
    writer.insert(2);
    byPath.commit(3, byPath.add("published", 7));
    byPath.log("_staged_commits/00000000000000000003.zzz.json", byPath.add("rejected", 8));

    assertShows(writer.ratified(), 1, 2);
  }

  @Test
  void theFirstCommitNeedNotBePublished(@TempDir Path root) throws IOException {
    Path first = new KernelWrittenDeltaTable(root, CATALOG_MANAGED).published(0);
    String name = "00000000000000000000.a-b.json";
    Path staged = Files.createDirectories(first.resolveSibling("_staged_commits")).resolve(name);
    Files.move(first, staged);
    byPath = new HandwrittenDeltaTable(root);

    assertShows(
        new RatifiedCommits(
            0, List.of(new RatifiedCommits.Commit(0, name, Files.size(staged), 0))));
    assertRefused(new RatifiedCommits(0, List.of()), "commit 0, which is missing");
  }

  @Test
  void publishingACommitKeepsItsSnapshot() throws IOException {
    writer.insert(2);
    Snapshot staged = latest(writer.ratified());
    writer.publish();
    RatifiedCommits forgotten = new RatifiedCommits(3, List.of());
    assertThat(latest(forgotten)).isEqualTo(staged);

    writer.checkpoint();
    assertThat(latest(forgotten)).isEqualTo(staged);
    assertThat(latest(writer.ratified())).isEqualTo(staged);
    assertThat(latest(new RatifiedCommits(2, List.of())).fingerprint())
        .isNotEqualTo(staged.fingerprint());
  }

  @Test
  void aRatifiedCommitThatCannotBeFoundIsAnErrorAndNeverAnOlderVersion() throws IOException {
    writer.insert(2);
    writer.insert(3);
    RatifiedCommits all = writer.ratified();
    RatifiedCommits.Commit first = all.commits().get(0);

    assertRefused(
        new RatifiedCommits(4, all.commits().subList(1, 2)), "commit 3, which is missing");
    assertRefused(new RatifiedCommits(3, List.of()), "commit 3, which is missing");
    assertRefused(
        new RatifiedCommits(
            3, List.of(new RatifiedCommits.Commit(3, "../" + first.fileName(), first.size(), 0))),
        "one staged commit file for version 3");
    Files.delete(folder.resolve("_delta_log/_staged_commits/" + first.fileName()));
    assertRefused(all, first.fileName());
  }

  private void assertShows(RatifiedCommits answer, Object... rows) {
    long last = answer.latestVersion();
    try (LakeTable table = open(answer)) {
      Snapshot latest = table.latest();
      assertThat(latest.id()).isEqualTo(Long.toString(last));
      assertThat(values(table, latest)).containsExactlyInAnyOrder(rows);
      assertThatThrownBy(() -> table.at(Long.toString(last + 1)))
          .hasMessageContaining("Choose one up to " + last);
    }
  }

  private void assertRefused(RatifiedCommits answer, String words) {
    assertThatThrownBy(() -> latest(answer)).hasMessageContaining(words);
  }

  private Snapshot latest(RatifiedCommits answer) {
    try (LakeTable table = open(answer)) {
      return table.latest();
    }
  }

  private LakeTable open(RatifiedCommits answer) {
    return new DeltaTable(TableStorage.open(byPath.location()), Optional.of(answer));
  }

  /** Reads as a minion does: through another table, which knows nothing of the commits. */
  private List<Object> values(LakeTable table, Snapshot snapshot) {
    return byPath.values(snapshot, slices(table, snapshot), 0);
  }

  private static List<Slice> slices(LakeTable table, Snapshot snapshot) {
    List<Slice> slices = new ArrayList<>();
    table.slices(snapshot, slices::add);
    return slices;
  }
}
