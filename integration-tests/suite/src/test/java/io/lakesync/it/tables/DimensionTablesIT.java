package io.lakesync.it.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.it.clusters.MirrorInternals;
import io.lakesync.it.clusters.RestartableCluster;
import io.lakesync.it.clusters.ValueSearch;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DataFile;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.Rows;
import io.lakesync.testing.TableDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.UUID;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Mirrors with {@code isDimTable}, as look-ups and operators meet them. */
@ResourceLock(Locks.RESTARTABLE_CLUSTER)
@Tag("extended")
class DimensionTablesIT {
  private static final String SERVED = "lakesync_dimension";

  private final RestartableCluster cluster = RestartableCluster.shared();
  private final Pinot pinot = cluster.pinot();
  private final KernelTable source = new KernelTable();

  @Test
  void lookUpsSeeWholeSnapshotsThroughCommits() {
    lookUpThrough(4);
  }

  @Test
  @Tag("soak")
  void lookUpsSeeWholeSnapshotsThroughFiftyCommits() {
    lookUpThrough(50);
  }

  @Test
  void lookUpsByACompositeKeyGiveSparksAnswer() {
    DeltaSource customers =
        DeltaSource.local()
            .create(
                "SELECT int(id % 10) AS shop, string(id DIV 10) AS code, 'name ' || id AS name FROM"
                    + " range(0, 60, 1, 3)");
    DeltaSource orders =
        DeltaSource.local()
            .create("SELECT id, int(id % 12) AS shop, string(id % 7) AS code FROM range(100)");
    Rows joined =
        orders.query(
            "SELECT o.id, c.name FROM $T o JOIN delta.`%s` c USING (shop, code)"
                .formatted(customers.uri()));
    List<String> expected =
        joined.values().stream().map(row -> row.get("id") + " " + row.get("name")).toList();
    Rows rows = customers.rows();

    try (Mirror dimension = pinot.create(keyedBy(customers.definition(rows), "shop", "code"));
        Mirror facts = pinot.create(orders.definition(orders.rows())).sync()) {
      dimension.sync().assertHolds(rows);
      String name = "lookUp('%s', 'name', 'shop', shop, 'code', code)".formatted(dimension.name());
      assertThat(expected).hasSizeBetween(50, 99);
      assertThat(texts(facts.select("id, " + name, "WHERE " + name + " <> 'null'")))
          .containsExactlyInAnyOrderElementsOf(expected);
      if (PinotHome.sandboxHasMasks()) {
        String join =
            "SET useMultistageEngine = true; SELECT /*+ joinOptions(join_strategy='lookup') */"
                + " o.id, c.name FROM %s o JOIN %s c ON o.shop = c.shop AND o.code = c.code"
                + " LIMIT 1000";
        assertThat(texts(pinot.query(join.formatted(facts.name(), dimension.name()))))
            .containsExactlyInAnyOrderElementsOf(expected);
      }
      dimension.assertVerifies();
    }
  }

  @Test
  void aDuplicateKeyIsNamedAndTheLastGoodSnapshotStaysUntilAFilterLeavesItOut() {
    commitInstead(id -> "key " + id);
    try (Mirror mirror = create().sync()) {
      source.commit(List.of(source.write(2, id -> id == 3 ? "key 1" : "new")), List.of());

      assertThat(mirror.syncError()).contains("\"note\" = 'key 1'", "Remove the duplicates");
      assertThat(rowsAndLookUps(mirror)).containsExactly("0 0", "1 1", "2 2");

      mirror.edit(table -> table.set("lakesync.filter", "id <> 1")).sync();
      assertThat(rowsAndLookUps(mirror)).containsExactly("0 0", "2 2", "3 3", "4 4");
    }
  }

  @Test
  void aLateUploadIsRefusedAndTheOldRowsAreErased() {
    String value = "erase-me-" + UUID.randomUUID();
    commitInstead(id -> value + id);
    try (Mirror mirror = create().sync()) {
      String first = plannedName(mirror);
      byte[] archive = pinot.download("/segments/" + mirror.name() + "/" + first);
      assertThat(ValueSearch.filesHolding(cluster.dir(), value))
          .anyMatch(path -> path.startsWith("deep.store"))
          .anyMatch(path -> path.startsWith("core/server-1"));
      commitInstead(id -> "key " + id);
      mirror.sync();

      String path =
          "/lakesync/tables/%s/swaps/%s/dimensionSegments/%s"
              .formatted(mirror.name(), first.split("_", -1)[1], first);
      assertThatThrownBy(() -> pinot.postBytes(path, archive)).hasMessageContaining(" 410");
      assertThatThrownBy(() -> pinot.with("LakeSync-Segment", first).upload(mirror.name(), archive))
          .hasMessageContaining("dimension table");
      assertThat(rowsAndLookUps(mirror)).containsExactly("3 3", "4 4", "5 5");

      MirrorInternals internals = new MirrorInternals(mirror);
      Eventually.holds("the old snapshot is cleaned up", () -> internals.lineage().isEmpty());
      assertThat(ValueSearch.filesHolding(cluster.dir(), value)).isEmpty();
      assertThat(internals.deepStoreFiles(cluster.dir())).hasSize(2).contains(plannedName(mirror));
      JsonNode history = pinot.get("/lakesync/tables/" + mirror.name() + "/history");
      assertThat(history.findValuesAsText("snapshot")).contains("1", "2");
    }
  }

  @Test
  void aDeletedSegmentIsRebuiltAndAnEmptySnapshotAndAPinAreFollowed() {
    commitInstead(id -> "key " + id);
    try (Mirror mirror = create().syncUntilIdle()) {
      pinot.delete("/segments/" + mirror.name() + "_OFFLINE/" + SERVED);
      JsonNode plan = pinot.get("/lakesync/tables/" + mirror.name() + "/plan");
      assertThat(plan.at("/build/segments").asInt()).isOne();
      assertThat(plan.at("/maskChoice").toString()).contains("dimension table");
      // Pinot deletes the metadata later, by name, and could then hit the rebuilt segment's.
      MirrorInternals internals = new MirrorInternals(mirror);
      Eventually.holds(
          "Pinot ends the deletion",
          () -> !internals.unreferenced(cluster.dir()).contains("the metadata of " + SERVED));
      assertThat(rowsAndLookUps(mirror.sync())).containsExactly("0 0", "1 1", "2 2");

      source.commit(List.of(), source.files());
      assertThat(mirror.sync().select("id", "")).isEmpty();

      mirror.edit(table -> table.set("lakesync.snapshot", "1")).sync();
      assertThat(rowsAndLookUps(mirror)).containsExactly("0 0", "1 1", "2 2");
    }
  }

  /** While the table is disabled its server gets no message, as if it were down. */
  @Test
  void aServerThatMissesTheSwitchCatchesUpEvenIfTheFileIsDamaged() throws IOException {
    commitInstead(id -> "key " + id);
    try (Mirror mirror = create().sync()) {
      MirrorInternals internals = new MirrorInternals(mirror);
      switchWhileDisabled(mirror);
      assertThat(mirror.status().get("snapshot").asText()).isEqualTo("1");
      internals.setEnabled(true);
      Eventually.holds("it commits", () -> mirror.status().get("snapshot").asText().equals("2"));
      assertThat(rowsAndLookUps(mirror)).containsExactly("3 3", "4 4", "5 5");

      switchWhileDisabled(mirror);
      Files.writeString(
          cluster.dir().resolve("deep.store").resolve(mirror.name()).resolve(plannedName(mirror)),
          "damaged");
      internals.setEnabled(true);
      Eventually.holds(
          "the failure shows", () -> mirror.status().toString().contains("could not load"));
      assertThat(rowsAndLookUps(mirror.sync())).containsExactly("6 6", "7 7", "8 8");
    }
  }

  @Test
  void tooManyBytesAndAChangeOfKindAreRefused() {
    commitInstead(id -> "key " + id);
    try (Mirror mirror = create().sync()) {
      assertThat(errorOf(() -> mirror.edit(table -> table.config().put("isDimTable", false))))
          .contains("Set it back to true");
      mirror.edit(table -> table.config().put("isDimTable", true));

      mirror.edit(table -> table.configure("/quota", "{\"storage\": \"1K\"}"));
      commitInstead(id -> "key " + id);
      assertThat(mirror.syncError()).contains("would take", "quota.storage is 1024");
      assertThat(rowsAndLookUps(mirror)).containsExactly("0 0", "1 1", "2 2");
    }
  }

  private void lookUpThrough(int commits) {
    LookUpWatcher.writeVersion(source);
    source.commit(List.of(LookUpWatcher.writeVersion(source)), List.of());
    try (Mirror dimension = create().sync();
        Mirror facts =
            pinot.create(LookUpWatcher.facts().definition().column("note", "STRING")).sync();
        LookUpWatcher watcher = new LookUpWatcher(facts, dimension)) {
      watcher.assertShows(1);
      for (int version = 2; version <= commits + 1; version++) {
        source.commit(List.of(LookUpWatcher.writeVersion(source)), source.files());
        dimension.sync();
        watcher.assertShows(version);
      }
      assertThat(watcher.seen()).hasSize(commits + 1);
      assertThat(new MirrorInternals(dimension).assigned()).containsExactly(SERVED);
    }
  }

  private void switchWhileDisabled(Mirror mirror) {
    // A run in flight would take the commit before the table is disabled.
    String before = plannedName(mirror.syncUntilIdle());
    commitInstead(id -> "key " + id);
    new MirrorInternals(mirror).setEnabled(false);
    Eventually.holds(
        "the server lets go of the segment",
        () ->
            !pinot.get("/tables/" + mirror.name() + "/externalview").toString().contains("ONLINE"));
    Eventually.holds(
        "a run opens a swap",
        () -> mirror.status().hasNonNull("swap") || mirror.trigger().isPresent());
    Eventually.holds("the segment has a new file", () -> !plannedName(mirror).equals(before));
  }

  /** Pinot 1.x refuses a bad config as it is saved, and 0.11 leaves that to the next run. */
  private static String errorOf(Supplier<Mirror> edit) {
    try {
      return edit.get().syncError();
    } catch (Pinot.Rejected refused) {
      return String.valueOf(refused.getMessage());
    }
  }

  /** Commits three rows in place of all others. */
  private void commitInstead(LongFunction<String> keys) {
    DataFile file = source.write(3, keys);
    source.commit(List.of(file), source.files());
  }

  private Mirror create() {
    return pinot.create(keyedBy(source.definition().column("note", "STRING"), "note"));
  }

  private static TableDefinition keyedBy(TableDefinition table, String... key) {
    table.schema().set("primaryKeyColumns", Json.of(List.of(key)));
    table.config().put("isDimTable", true);
    return table.configure(
        "/ingestionConfig/batchIngestionConfig", "{\"segmentIngestionType\": \"REFRESH\"}");
  }

  /** Each row's id, and the id that a look-up of its key gives. */
  private static List<String> rowsAndLookUps(Mirror mirror) {
    return texts(
        mirror.select(
            "id, lookUp('%s', 'id', 'note', note)".formatted(mirror.name()), "ORDER BY id"));
  }

  private static List<String> texts(List<JsonNode> rows) {
    return rows.stream()
        .map(row -> row.valueStream().map(JsonNode::asText).collect(Collectors.joining(" ")))
        .toList();
  }

  /** The name of the deep store's file that the served segment points to. */
  private String plannedName(Mirror mirror) {
    JsonNode metadata = pinot.get("/segments/%s/%s/metadata".formatted(mirror.name(), SERVED));
    return metadata.get("segment.download.url").asText().replaceFirst(".*/", "");
  }
}
