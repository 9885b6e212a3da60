package io.lakesync.it.formats;

import static io.lakesync.it.sources.KernelTable.SUMMED;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DataFile;
import io.lakesync.it.sources.UnityManagedTable;
import io.lakesync.it.sources.UnityServer;
import io.lakesync.it.sources.UnityWithoutDeltaApi;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Checksum;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.QueryWatcher;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Catalog-managed Delta tables, in the real Unity Catalog server. */
@Tag("extended")
@ResourceLock(Locks.SHARED_CLUSTER)
class UnityCatalogIT {
  private final Sandbox sandbox = Sandbox.shared();
  private final UnityServer server = UnityServer.shared();
  private final Set<Checksum> followed = new HashSet<>();

  @Test
  void aMirrorShowsEveryRatifiedCommitPublishedOrNotAndNoOther() throws IOException {
    String name = server.createSchema("ratified") + ".orders";
    UnityManagedTable table = UnityManagedTable.create(name);
    DataFile first = table.commit(10);
    table.commit(20);
    TableDefinition sample =
        TableDefinition.read(Checkout.ROOT.resolve("config-samples/delta-unity"), "orders")
            .named("ratified_orders")
            .source("name", name)
            .source("catalog.uri", server.uri())
            .source("catalog.tokenFile", server.tokenFile.toString());
    sample.entry().remove("schedule");
    try (Mirror mirror = sandbox.pinot().create(sample).sync();
        QueryWatcher watcher = mirror.watch("id", "amount")) {
      follow(table, mirror);
      assertThat(table.published()).as("only the commit that made the table").hasSize(1);

      table.publish();
      Path staged = table.stageWithoutRatifying(30);
      assertIdle(table, mirror);
      Path stray = table.published().get(0).resolveSibling("00000000000000000003.json");
      Files.copy(staged, stray);
      assertIdle(table, mirror);

      // The catalog now ratifies another commit as version 3, while the stray one is in the log.
      table.commit(40, first);
      follow(table, mirror);
      mirror.assertVerifies();

      Files.delete(stray);
      table.publish();
      assertIdle(table, mirror);
      table.commit(50);
      table.commit(60);
      follow(table, mirror);
      assertThat(table.published()).hasSize(4);
      // The watcher was told of no version, so it reports every answer that it got.
      assertThat(watcher.wrong().keySet()).hasSizeGreaterThan(1).isSubsetOf(followed);
    }
  }

  @Test
  void aCatalogThatIsDownOrRefusesGivesAPlainErrorAndTheMirrorKeepsServing() throws IOException {
    String name = server.createSchema("outage") + ".orders";
    UnityManagedTable table = UnityManagedTable.create(name);
    table.commit(10);
    String wrongToken = "wrong-" + UUID.randomUUID();
    Path wrongFile = Files.writeString(Checkout.folder("keys").resolve("token"), wrongToken);
    try (Mirror mirror = sandbox.pinot().create(table.definitionByName()).sync()) {
      server.whileDown(() -> assertThat(mirror.syncError()).contains(name, "does not answer"));
      mirror.edit(definition -> definition.source("catalog.tokenFile", wrongFile.toString()));
      assertThat(mirror.syncError()).contains("401 UNAUTHENTICATED", "Check the token");
      mirror.edit(definition -> server.naming(name + "_typo", definition));
      assertThat(mirror.syncError()).contains("404 TABLE_NOT_FOUND", "Check the table's name");
      assertThat(mirror.checksum(SUMMED)).isEqualTo(table.checksum());

      mirror.edit(definition -> server.naming(name, definition));
      table.commit(20);
      assertThat(mirror.sync().checksum(SUMMED)).isEqualTo(table.checksum());
    }
    assertThat(sandbox.filesHolding(name + "_typo")).contains(sandbox.log());
    assertThat(sandbox.filesHolding(server.token)).isEmpty();
    assertThat(sandbox.filesHolding(wrongToken)).isEmpty();
  }

  @Test
  void aMirrorByPathStopsWhenItsTableTurnsCatalogManagedAndNamingItRebuildsNothing() {
    String name = server.createSchema("upgraded") + ".orders";
    UnityManagedTable table = UnityManagedTable.createUnmanaged(name);
    table.commit(10);
    try (Mirror mirror = sandbox.pinot().create(table.definitionByPath()).sync()) {
      Set<String> built = mirror.dataSegments();

      table.upgrade();
      assertThat(mirror.syncError())
          .contains(
              "delta.ingestion.table.uri",
              "delta.ingestion.table.name",
              "catalog.type",
              "unity",
              "catalog.uri");
      assertThat(mirror.checksum(SUMMED)).isEqualTo(table.checksum());

      mirror.edit(definition -> server.naming(name, definition)).sync();
      assertThat(mirror.dataSegments()).isNotEmpty().isEqualTo(built);
      table.commit(20);
      assertThat(mirror.sync().checksum(SUMMED)).isEqualTo(table.checksum());
    }
  }

  @Test
  void initNamesATableOfAnOlderServerWhoseCommitsComeThroughThePreviewApi() {
    String name = server.createSchema("older") + ".orders";
    UnityManagedTable table = UnityManagedTable.create(name);
    table.commit(10);
    Path folder = Checkout.folder("init");
    try (UnityWithoutDeltaApi older = new UnityWithoutDeltaApi()) {
      ChildProcess.Outcome init =
          Cli.run(
              "init",
              name,
              "--name=unity_orders",
              "--out=" + folder,
              "--set=catalog.type=unity",
              "--set=catalog.uri=" + older.uri() + "/api/2.1/unity-catalog/",
              "--set=schedule=");
      assertThat(init.exit()).as(init.err()).isZero();
      try (Mirror mirror = sandbox.pinot().create(TableDefinition.read(folder, "unity_orders"))) {
        table.commit(20);
        table.stageWithoutRatifying(30);
        assertThat(mirror.sync().checksum(SUMMED)).isEqualTo(table.checksum());
        assertThat(table.published()).hasSize(1);
        // Until the last swap has ended, a trigger does not wait for its run.
        mirror.sync();
        Eventually.holds(
            "an idle run asks for the table, tries the Delta API, and asks for the commits",
            () -> older.during(mirror::trigger).size() == 3);
      }
    }
  }

  private void follow(UnityManagedTable table, Mirror mirror) {
    followed.add(table.checksum());
    assertThat(mirror.sync().checksum(SUMMED)).isEqualTo(table.checksum());
    if (!mirror.maskedSegments().isEmpty()) {
      // A segment this small is due for compaction at once, and that run would not be idle.
      mirror.sync();
    }
  }

  private static void assertIdle(UnityManagedTable table, Mirror mirror) {
    Set<String> before = mirror.liveSegments();
    assertThat(mirror.sync().liveSegments()).isEqualTo(before);
    assertThat(mirror.checksum(SUMMED)).isEqualTo(table.checksum());
  }
}
