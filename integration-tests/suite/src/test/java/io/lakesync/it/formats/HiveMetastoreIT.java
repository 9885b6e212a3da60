package io.lakesync.it.formats;

import static io.lakesync.it.sources.IcebergSource.orders;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.it.sources.HiveMetastoreServer;
import io.lakesync.it.sources.HudiSource;
import io.lakesync.it.sources.IcebergSource;
import io.lakesync.it.sources.LakeRows;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.ListedTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.catalogs.TableCatalogBrowser;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import io.lakesync.testing.LoopbackPorts;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.Spark;
import io.lakesync.testing.TableDefinition;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

@Tag("extended")
@ResourceLock(Locks.SHARED_CLUSTER)
class HiveMetastoreIT {
  @AutoClose private static HiveMetastoreServer metastore;

  private final Pinot pinot = Sandbox.shared().pinot();

  @BeforeAll
  static void start() {
    metastore = new HiveMetastoreServer();
  }

  @Test
  void aDeltaMirrorTakesItsNameWithoutARebuildAndFollowsAMove() {
    DeltaSource first = DeltaSource.local().create(orders(0, 6));
    metastore.putDelta("orders", first.uri());
    TableDefinition sample =
        TableDefinition.read(Checkout.ROOT.resolve("config-samples/delta-hive"), "orders")
            .named("hive_orders")
            .source("catalog.uri", metastore.uri());
    sample.entry().remove("schedule");
    TableDefinition byPath = new TableDefinition(sample.schema(), sample.config().deepCopy());
    byPath.entry().removeAll();
    try (Mirror mirror = pinot.create(byPath.source("uri", first.uri())).sync()) {
      Set<String> segments = mirror.liveSegments();
      mirror.edit(table -> table.entry().removeAll().setAll(sample.entry())).sync();
      assertThat(mirror.liveSegments()).isEqualTo(segments);

      DeltaSource second = DeltaSource.local().create(orders(10, 14));
      Rows moved = second.rows();
      metastore.putDelta("orders", second.uri());
      mirror.sync().assertHolds(moved);
      mirror.assertVerifies();

      String down = "thrift://127.0.0.1:" + LoopbackPorts.free();
      mirror.edit(table -> table.source("catalog.uri", down));
      assertThat(mirror.syncError()).contains("#sales.orders", down + " cannot be reached");
      mirror.assertHolds(moved);
      mirror.edit(table -> table.source("catalog.uri", down + ", " + metastore.uri())).sync();
    }
  }

  @Test
  void aHudiMirrorFollowsHiveSyncToAnotherLocation() {
    HudiSource first = syncedHudiTable(0);
    Rows rows = first.query("SELECT id, amount, region FROM $t");
    try (Mirror mirror = pinot.create(named("hudi", "sales.trips_rt", rows))) {
      mirror.sync().assertHolds(rows);

      HudiSource second = syncedHudiTable(10);
      mirror.sync().assertHolds(second.query("SELECT id, amount, region FROM $t"));

      mirror.edit(table -> table.source("name", "sales.trips_ro"));
      assertThat(mirror.syncError()).contains("#sales.trips_ro", "read-optimized", "_rt");
    }
  }

  @Test
  void anIcebergMirrorFollowsIcebergsHiveCatalogToAnotherLocation() {
    String catalog = IcebergSource.catalog(Map.of("type", "hive", "uri", metastore.uriForSpark()));
    IcebergSource source = new IcebergSource("", catalog, "sales.events");
    // Hive's locks need tables that the test's metastore lacks.
    source.create("TBLPROPERTIES ('engine.hive.lock-enabled' = false)", orders(0, 6));
    Rows rows = source.rows();
    try (Mirror mirror = pinot.create(named("iceberg", "Sales.Events", rows))) {
      mirror.sync().assertHolds(rows);

      source.sql(
          "ALTER TABLE $T SET LOCATION 'file:" + Checkout.folder("iceberg") + "'",
          "INSERT INTO $T " + orders(10, 14));
      mirror.sync().assertHolds(source.rows());
    }
  }

  @Test
  void aSnapshotIsNeverReadAtAnotherLocation() {
    DeltaSource source = DeltaSource.local().create(orders(0, 2));
    metastore.putDelta("moving", source.uri());
    try (LakeTable controller = open("delta", "sales.moving");
        LakeTable minion = open("delta", "sales.moving")) {
      Snapshot planned = controller.latest();
      List<Slice> slices = LakeRows.slices(controller, planned);
      metastore.putDelta("moving", Checkout.folder("delta").toString());

      assertThatThrownBy(() -> LakeRows.read(minion, planned, slices, planned.columns()))
          .hasMessageContaining("the catalog moved it");
    }
  }

  @Test
  void whatIsNoTableOfTheFormatIsListedAndRefusedAsWhatItIs() {
    metastore.putDelta("listed", DeltaSource.local().create(orders(0, 2)).uri());
    metastore.putView("recent");

    ChildProcess.Outcome init =
        Cli.run(
            "init",
            "sales",
            "--all",
            "--format=delta",
            "--out=" + Checkout.folder("init"),
            "--set=catalog.type=hive",
            "--set=catalog.uri=" + metastore.uri());
    assertThat(init.out())
        .as(init.err())
        .containsPattern("created .*listed: delta")
        .containsPattern("skipped .*recent: .*a view");
    assertThat(new TableCatalogBrowser().tablesBeside(location("`sales`.*")))
        .contains(new ListedTable("`sales`.listed", "delta"));
    assertThatThrownBy(() -> new TableCatalogBrowser().tablesBeside(location("absent.*")))
        .hasMessageContaining("no database of that name");
    assertRefused("hudi", "`sales`.`listed`", "as a Delta table, not as a Hudi table");
    assertRefused("iceberg", "sales.recent", "as a view, not as an Iceberg table");
    assertRefused("delta", "sales.absent", "no table of that name");
  }

  /** A merge-on-read table with a log file, which Hudi's Hive sync registers as "trips". */
  private static HudiSource syncedHudiTable(int firstId) {
    return HudiSource.local(Spark.HUDI_1_2)
        .create(
            "id BIGINT, amount INT, region STRING",
            "",
            HudiSource.MERGE_ON_READ,
            "primaryKey = 'id'")
        .sql("INSERT INTO $t " + orders(firstId, firstId + 4))
        .with(
            List.of(
                "hoodie.datasource.meta.sync.enable = true",
                "hoodie.datasource.hive_sync.enable = true",
                "hoodie.datasource.hive_sync.mode = hms",
                "hoodie.datasource.hive_sync.metastore.uris = " + metastore.uriForSpark(),
                "hoodie.datasource.hive_sync.database = sales",
                "hoodie.datasource.hive_sync.table = trips"),
            "INSERT INTO $t VALUES (" + firstId + ", -1, 'west')");
  }

  private static TableDefinition named(String format, String name, Rows rows) {
    return TableDefinition.of(format, "", rows.columns())
        .source("name", name)
        .source("catalog.type", "Hive")
        .source("catalog.uri", metastore.uri() + "/");
  }

  private static void assertRefused(String format, String name, String reason) {
    try (LakeTable table = open(format, name)) {
      assertThatThrownBy(table::latest).hasMessageContainingAll(name, reason);
    }
  }

  private static LakeTable open(String format, String name) {
    return LakeRows.format(format).open(location(name));
  }

  private static Location location(String name) {
    return new Location(
        name,
        Map.of(
            "lakesync.catalog.type",
            "hive",
            "lakesync.catalog.uri",
            metastore.uri(),
            "lakesync.catalog.table",
            name));
  }
}
