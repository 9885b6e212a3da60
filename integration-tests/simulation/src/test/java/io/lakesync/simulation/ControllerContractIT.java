package io.lakesync.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.swap.SegmentPlacement;
import io.lakesync.core.wire.BuildTaskConfig;
import io.lakesync.generator.pinot.DependentTableCheck;
import io.lakesync.generator.pinot.FailedReplicaRetrier;
import io.lakesync.generator.pinot.HelixSwapStore;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.helix.AccessOption;
import org.apache.helix.HelixManager;
import org.apache.helix.HelixManagerFactory;
import org.apache.helix.InstanceType;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.http.Header;
import org.apache.http.message.BasicHeader;
import org.apache.http.message.BasicNameValuePair;
import org.apache.pinot.common.exception.HttpErrorStatusException;
import org.apache.pinot.common.utils.FileUploadDownloadClient;
import org.apache.pinot.common.utils.TarGzCompressionUtils;
import org.apache.pinot.common.utils.helix.HelixHelper;
import org.apache.pinot.controller.ControllerConf;
import org.apache.pinot.controller.api.resources.ControllerFilePathProvider;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.local.segment.readers.GenericRowRecordReader;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The product's store, joined to a real cluster as a second controller's would be. */
class ControllerContractIT extends LineageContract {
  private static Sandbox sandbox;
  private static Pinot pinot;
  private static HelixManager helix;
  private static PinotHelixResourceManager resources;
  private static Path deepStore;

  @BeforeAll
  static void joinACluster() throws Exception {
    sandbox = Sandbox.start("1g", "--port", "0", "--servers", "2", "--minions", "0");
    pinot = sandbox.pinot();
    deepStore = sandbox.deepStore();
    helix =
        HelixManagerFactory.getZKHelixManager(
            Sandbox.CLUSTER, "Contract_1", InstanceType.PARTICIPANT, sandbox.zookeeper());
    helix.connect();
    ControllerConf config = new ControllerConf();
    config.setZkStr(sandbox.zookeeper());
    config.setHelixClusterName(Sandbox.CLUSTER);
    config.setDataDir(deepStore.toString());
    config.setLocalTempDir(Checkout.folder("controller").toString());
    config.setControllerHost("127.0.0.1");
    config.setControllerPort("0");
    ControllerFilePathProvider.init(config);
    resources = new PinotHelixResourceManager(config);
    resources.start(helix);
  }

  @AfterAll
  static void leave() {
    helix.disconnect();
    sandbox.close();
  }

  @Test
  void aReplicaThatFailedToLoadIsTriedAgain() throws IOException {
    RealTable table = newTable();
    Path index = sandbox.log().resolveSibling("server-2/index");
    Path obstacle =
        Files.createFile(Files.createDirectories(index).resolve(table.name() + "_OFFLINE"));
    table.upload("a", Map.of(), false);
    Eventually.holds(
        "one replica fails",
        () -> table.store().placement().of("a").equals(new SegmentPlacement.Replicas(2, 1, 1)));

    Files.delete(obstacle);
    new FailedReplicaRetrier(helix, table.name() + "_OFFLINE").retry();
    Eventually.holds("both replicas serve", () -> table.store().placement().of("a").online() == 2);
  }

  @Test
  void aServerThatIsSwitchedOffIsNotWaitedFor() {
    RealTable table = newTable();
    table.upload("a", Map.of(), false);
    Eventually.holds("both replicas serve", () -> table.store().placement().of("a").online() == 2);
    String server = table.store().placement().version().servers().iterator().next();

    helix.getClusterManagmentTool().enableInstance(Sandbox.CLUSTER, server, false);
    try {
      Eventually.holds("one replica serves", () -> table.store().placement().of("a").online() == 1);
      assertThat(table.store().placement().moving()).isFalse();
      table.store().delete(List.of("a"));
      Eventually.holds("no drop is awaited", () -> !table.store().placement().moving());
    } finally {
      helix.getClusterManagmentTool().enableInstance(Sandbox.CLUSTER, server, true);
    }
  }

  @Test
  void aBackdatedSegmentKeepsTheTrueTimeOfItsUpload() {
    RealTable table = newTable();
    table.upload("a", Map.of(), false);
    long pushed = table.pushTime("a");

    table.store().backdate(List.of("a"));

    assertThat(table.store().lastUploadAt(List.of("a", "absent"))).isEqualTo(pushed);
  }

  @Test
  @Timeout(60)
  void backdatingEndsAndRestoresNothingWhenSegmentsAreDeletedUnderIt() {
    RealTable table = newTable();
    String folder = "/SEGMENTS/" + table.name() + "_OFFLINE/";
    ZkHelixPropertyStore<ZNRecord> store = resources.getPropertyStore();
    for (int round = 0; round < 10; round++) {
      List<String> names = IntStream.range(0, 25).mapToObj(i -> "s" + i).toList();
      names.forEach(name -> store.set(folder + name, new ZNRecord(name), AccessOption.PERSISTENT));
      CompletableFuture<Void> deletion =
          CompletableFuture.runAsync(
              () -> names.forEach(name -> store.remove(folder + name, AccessOption.PERSISTENT)));

      table.store().backdate(names);

      deletion.join();
      assertThat(table.store().recordedSegments()).isEmpty();
    }
  }

  @Test
  void aCommitIsNotWrittenOnceAServerHasDied() {
    RealTable table = newTable();
    table.upload("a", Map.of(), false);
    Eventually.holds("both replicas serve", () -> table.store().placement().of("a").online() == 2);
    SegmentPlacement.Version now = table.store().placement().version();
    SegmentPlacement.Version withAnother =
        new SegmentPlacement.Version(
            now.idealState(), now.externalView(), Set.of("Server_127.0.0.1_1"));

    assertThat(table.store().commit(table.store().lineage(), withAnother)).isFalse();
    assertThat(table.store().commit(table.store().lineage(), now)).isTrue();
  }

  @Test
  void aTableThatNoLiveBrokerHasIsNotTakenForRouted() {
    RealTable table = newTable();
    assertThat(table.store().rebuildRouting()).isTrue();
    Eventually.holds("a broker serves it", table.store().brokers()::anyServes);

    assignToBrokers(table.name() + "_OFFLINE", Set.of("Broker_127.0.0.1_1"));

    assertThat(table.store().rebuildRouting()).isFalse();
    Eventually.holds("none serves it", () -> !table.store().brokers().anyServes());
  }

  /** This Pinot has no logical tables, so the test stores one as Pinot 1.5 does. */
  @Test
  void theBrokersOfALogicalTableAreAskedToo() {
    RealTable table = newTable();
    String logical = "over_" + table.name();
    Set<String> brokers = Set.copyOf(resources.getAllInstancesForBrokerTenant("DefaultTenant"));
    assignToBrokers(table.name() + "_OFFLINE", Set.of());
    assignToBrokers(logical, brokers);
    assertThat(table.store().rebuildRouting()).isFalse();

    ZNRecord config = new ZNRecord(logical);
    config.setMapField("physicalTableConfigMap", Map.of(table.name() + "_OFFLINE", "{}"));
    resources.getPropertyStore().set("/LOGICAL/TABLE/" + logical, config, AccessOption.PERSISTENT);

    assertThat(table.store().rebuildRouting()).isTrue();
  }

  @Test
  void aMirrorIsRefusedIfItsCommitsWouldCostALogicalTableItsTimeBoundary() {
    ZkHelixPropertyStore<ZNRecord> store = resources.getPropertyStore();
    ZNRecord config = new ZNRecord("all_visits");
    config.setMapField(
        "physicalTableConfigMap",
        Map.of(
            "old_OFFLINE",
            "{}",
            "older_OFFLINE",
            "{}",
            "visits_OFFLINE",
            "{}",
            "visits_REALTIME",
            "{}"));
    config.setSimpleField(
        "timeBoundaryConfig",
        "{\"parameters\": {\"includedTables\": [\"old_OFFLINE\", \"visits_OFFLINE\"]}}");
    store.set("/LOGICAL/TABLE/all_visits", config, AccessOption.PERSISTENT);

    DependentTableCheck.check(store, "older_OFFLINE");
    DependentTableCheck.check(store, "visits_OFFLINE");
    assertThatThrownBy(() -> DependentTableCheck.check(store, "old_OFFLINE"))
        .hasMessageContainingAll("logical table \"all_visits\"", "old_REALTIME");
  }

  /** This Pinot has no materialized views, so the test stores one as Pinot after 1.5 does. */
  @Test
  void aMirrorUnderAMaterializedViewIsRefused() {
    ZNRecord view = new ZNRecord("daily_OFFLINE");
    view.setSimpleField("baseTables", "[\"sales\"]");
    ZkHelixPropertyStore<ZNRecord> store = resources.getPropertyStore();
    store.set("/CONFIGS/MATERIALIZED_VIEW/DEFINITION/daily_OFFLINE", view, AccessOption.PERSISTENT);

    DependentTableCheck.check(store, "other_OFFLINE");
    assertThatThrownBy(() -> DependentTableCheck.check(store, "sales_OFFLINE"))
        .hasMessageContainingAll("materialized view \"daily\"", "Drop the view");
  }

  private static void assignToBrokers(String table, Set<String> brokers) {
    HelixHelper.updateIdealState(
        helix,
        "brokerResource",
        ideal -> {
          ideal
              .getRecord()
              .setMapField(
                  table, brokers.stream().collect(Collectors.toMap(b -> b, b -> "ONLINE")));
          return ideal;
        });
  }

  @Override
  RealTable newTable() {
    TableDefinition definition =
        TableDefinition.of("delta", "/unused", List.of())
            .column("n", "INT")
            .configure(
                "/segmentsConfig", "{\"replication\": \"2\", \"segmentPushType\": \"APPEND\"}");
    definition.config().remove("task");
    String name = pinot.create(definition).name();
    return new RealTable(name, new HelixSwapStore(resources, name + "_OFFLINE"));
  }

  private record RealTable(String name, HelixSwapStore store) implements Table {
    @Override
    public InstantSource clock() {
      return InstantSource.system();
    }

    @Override
    public boolean upload(String segment, Map<String, String> custom, boolean fenced) {
      List<Header> headers =
          fenced ? List.of(new BasicHeader(BuildTaskConfig.UPLOAD_HEADER, segment)) : List.of();
      URI target = URI.create(pinot.url() + "/v2/segments");
      try (FileUploadDownloadClient client = new FileUploadDownloadClient()) {
        client.uploadSegment(
            target,
            segment,
            build(segment, custom),
            headers,
            List.of(
                new BasicNameValuePair("tableName", name),
                new BasicNameValuePair("allowRefresh", "false")),
            60_000);
        return true;
      } catch (HttpErrorStatusException e) {
        assertThat(e.getStatusCode()).as(e.getMessage()).isEqualTo(fenced ? 410 : 409);
        return false;
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public long pushTime(String segment) {
      return resources.getSegmentZKMetadata(name + "_OFFLINE", segment).getPushTime();
    }

    @Override
    public Set<String> answering() {
      return pinot.mirror(name).dataSegments();
    }

    @Override
    public Set<String> deepStore() {
      return Checkout.files(deepStore).stream()
          .filter(file -> file.getParent().endsWith(name))
          .map(file -> file.getFileName().toString())
          .collect(Collectors.toSet());
    }

    @Override
    public void runRetention() {
      pinot.get("/periodictask/run?taskname=RetentionManager&type=OFFLINE&tableName=" + name);
    }

    @Override
    public void tick() {
      Unchecked.run(() -> Thread.sleep(10));
    }

    private File build(String segment, Map<String, String> custom) throws Exception {
      Path folder = Checkout.folder("segment");
      SegmentGeneratorConfig config =
          new SegmentGeneratorConfig(
              resources.getOfflineTableConfig(name), resources.getSchema(name));
      config.setOutDir(folder.toString());
      config.setSegmentName(segment);
      config.setCustomProperties(
          custom.keySet().stream().collect(Collectors.toMap(key -> "custom." + key, custom::get)));
      GenericRow row = new GenericRow();
      row.putValue("n", 1);
      SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
      driver.init(config, new GenericRowRecordReader(List.of(row)));
      driver.build();
      File archive = folder.resolve(segment + ".tar.gz").toFile();
      TarGzCompressionUtils.createTarGzFile(folder.resolve(segment).toFile(), archive);
      return archive;
    }
  }
}
