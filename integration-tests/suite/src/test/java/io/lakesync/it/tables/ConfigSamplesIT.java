package io.lakesync.it.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.it.sources.IcebergSource;
import io.lakesync.it.sources.KeyFiles;
import io.lakesync.it.sources.RestCatalogServer;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Rows;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Request;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.Spark;
import io.lakesync.testing.TableDefinition;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Each sample is loaded as it stands, but for where its table, its server and its keys are. */
@ResourceLock(Locks.SHARED_CLUSTER)
class ConfigSamplesIT {
  private static final Path SAMPLES = Checkout.ROOT.resolve("config-samples");
  private static final String ORDERS =
      "SELECT id, 'placed' AS status, CAST(id * 1.25 AS DECIMAL(18,2)) AS amount,"
          + " TIMESTAMP'2024-05-01 10:00:00' AS placed_at FROM range(%s, %s)";

  private final Pinot pinot = Sandbox.shared().pinot();
  private final S3Server s3 = S3Server.shared();
  @AutoClose private final S3Front front = s3.front();

  /** Those of the second list are tested with their store or catalog. */
  @Test
  void everySampleHasATest() {
    List<String> here =
        List.of(
            "delta-local",
            "delta-s3",
            "delta-s3-compatible",
            "hudi-s3",
            "iceberg-glue",
            "iceberg-rest",
            "iceberg-s3");
    List<String> elsewhere =
        List.of(
            "delta-adls", "delta-gcs", "delta-hdfs", "delta-hive", "delta-s3-role", "delta-unity");
    assertThat(
            SAMPLES
                .toFile()
                .list(
                    (folder, name) ->
                        !List.of("README.md", "monitoring", "airflow").contains(name)))
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(here.stream(), elsewhere.stream()).toList());
  }

  @Test
  void deltaInALocalFolder() {
    DeltaSource source =
        DeltaSource.local()
            .create(
                "SELECT id, 'n' || id AS name, named_struct('city', 'Oslo') AS address,"
                    + " DATE'2024-05-01' AS joined FROM range(3)");
    try (Mirror mirror =
        pinot.create(sample("delta-local", "customers").source("uri", source.uri()))) {
      mirror.sync().assertHolds(source.query("SELECT id, name, address.city, joined FROM $T"));
    }
  }

  @Test
  void deltaOnS3SyncsOnOneRequestAndThenByItsCron() {
    DeltaSource source = new DeltaSource(s3.createBucket("sales") + "/orders");
    source.create(ORDERS.formatted(0, 5));
    TableDefinition sample = sample("delta-s3", "orders").source("s3.endpoint", front.endpoint());
    sample
        .source("s3.accessKey", S3Server.READER.accessKey())
        .source("s3.secretKey", S3Server.READER.secretKey());
    try (Mirror mirror = pinot.create(sample)) {
      mirror.trigger();
      awaitSnapshot(mirror, "0");
      mirror.assertHolds(source.rows());
      assertThat(front.requests())
          .map(S3Request::accessKey)
          .containsOnly(S3Server.READER.accessKey());

      // From here on it is the sample's own default chain, and only the cron starts runs.
      mirror.edit(
          table ->
              table
                  .set("schedule", "* * * ? * * *")
                  .entry()
                  .remove(
                      List.of(
                          "delta.ingestion.table.s3.accessKey",
                          "delta.ingestion.table.s3.secretKey")));
      source.sql("INSERT INTO $T " + ORDERS.formatted(5, 9));
      awaitSnapshot(mirror, "1");
      mirror.assertHolds(source.rows());
      assertThat(front.requests())
          .last()
          .extracting(S3Request::accessKey)
          .isEqualTo(S3Server.MACHINE.accessKey());
      assertThat(front.requests()).noneMatch(S3Request::writes);
    }
  }

  @Test
  void deltaOnAnS3CompatibleServerWithKeyFiles() {
    DeltaSource source = new DeltaSource(s3.createBucket("analytics") + "/events");
    source.create("SELECT id, 'click' AS kind, map('page', 'p' || id) AS details FROM range(3)");
    TableDefinition sample =
        sample("delta-s3-compatible", "events").source("s3.endpoint", front.endpoint());
    try (Mirror mirror = pinot.create(KeyFiles.of(S3Server.READER).addTo(sample))) {
      mirror.sync().assertHolds(source.rows());
    }
  }

  @Test
  void hudiOnS3() {
    Spark.HUDI_1_2.sql(
        "CREATE TABLE sample_trips USING hudi LOCATION '"
            + s3.createBucket("rides")
            + "/trips'"
            + " TBLPROPERTIES (primaryKey = 'id', hoodie.metadata.enable = false)"
            + " AS SELECT id, 'Lima' AS city, id * 2.5D AS fare FROM range(3)");
    Rows rows =
        Spark.HUDI_1_2.query("SELECT id, city, fare, _hoodie_commit_time FROM sample_trips");
    try (Mirror mirror =
        pinot.create(sample("hudi-s3", "trips").source("s3.endpoint", front.endpoint()))) {
      mirror.sync().assertHolds(rows);
    }
  }

  /** The table is named by its folder, then by Glue, whose part a server of one answer plays. */
  @Test
  void icebergOnS3AndInGlue() throws IOException {
    IcebergSource source = IcebergSource.at(s3.createBucket("warehouse") + "/orders");
    Rows first = source.create("", IcebergSource.orders(0, 3)).rows();
    source.sql("ALTER TABLE $T CREATE BRANCH audited", "INSERT INTO $T VALUES (9, 9, 'west')");
    try (Mirror mirror =
        pinot.create(
            sample("iceberg-s3", "orders")
                .named("folder_orders")
                .source("s3.endpoint", front.endpoint()))) {
      mirror.sync().assertHolds(first);
      assertThat(front.during(mirror::sync))
          .as("an idle run")
          .isNotEmpty()
          .noneMatch(r -> r.key().endsWith(".avro"));
    }

    byte[] answer =
        """
        {"Table": {"Parameters": {"table_type": "ICEBERG",
          "metadata_location": "s3://warehouse/orders/metadata/v3.metadata.json"}}}
        """
            .getBytes(UTF_8);
    HttpServer glue =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    glue.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, answer.length);
            exchange.getResponseBody().write(answer);
          }
        });
    glue.start();
    TableDefinition sample =
        sample("iceberg-glue", "orders")
            .named("glue_orders")
            .source("s3.endpoint", front.endpoint())
            .source("catalog.uri", "http://127.0.0.1:" + glue.getAddress().getPort());
    try (Mirror mirror = pinot.create(sample)) {
      mirror.sync().assertHolds(source.rows());
    } finally {
      glue.stop(0);
    }
  }

  @Test
  void icebergInARestCatalog() throws IOException {
    try (RestCatalogServer catalog = new RestCatalogServer()) {
      Rows rows = catalog.source("sales.orders").create("", IcebergSource.orders(0, 3)).rows();
      Path secret =
          Files.writeString(Checkout.folder("keys").resolve("secret"), catalog.clientSecret);
      TableDefinition sample =
          sample("iceberg-rest", "orders")
              .named("catalog_orders")
              .source("catalog.uri", catalog.uri())
              .source("catalog.clientSecretFile", secret.toString());
      try (Mirror mirror = pinot.create(sample)) {
        mirror.sync().assertHolds(rows);
      }
    }
  }

  private static void awaitSnapshot(Mirror mirror, String id) {
    Eventually.holds(
        "queries see snapshot " + id,
        () -> {
          JsonNode status = mirror.status();
          assertThat(status.at("/failure/message").asText()).isEmpty();
          return status.path("snapshot").asText().equals(id)
              && status.get("currentAsOf").asLong() > 0;
        });
  }

  private static TableDefinition sample(String folder, String table) {
    return TableDefinition.read(SAMPLES.resolve(folder), table);
  }
}
