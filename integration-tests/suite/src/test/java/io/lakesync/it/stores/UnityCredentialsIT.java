package io.lakesync.it.stores;

import static io.lakesync.it.sources.KernelTable.SUMMED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.it.sources.UnityServer;
import io.lakesync.lake.api.ListedTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.catalogs.TableCatalogFactory;
import io.lakesync.lake.catalogs.client.TableCatalog;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Request;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** External tables in the real Unity Catalog server, and the credentials that it vends for them. */
@Tag("extended")
@ResourceLock(Locks.SHARED_CLUSTER)
class UnityCredentialsIT {
  private final Sandbox sandbox = Sandbox.shared();
  private final UnityServer server = UnityServer.shared();
  private final String clientSecret = "client-" + UUID.randomUUID();
  @AutoClose private final S3Front front = S3Server.shared().front();

  @Test
  void anOauthClientReadsWithVendedKeysOrElseWithTheTablesOwnAndNoSecretShows() throws IOException {
    String schema = server.createSchema("vended");
    KernelTable table = new KernelTable();
    table.append(2, 10);
    String uri = table.copyTo(S3Server.shared().createBucket(UnityServer.BUCKET) + "/orders");
    server.register(schema + ".orders", "DELTA", uri.replace("s3a:", "s3:"));
    Path secretFile = Files.writeString(Checkout.folder("keys").resolve("secret"), clientSecret);
    TableDefinition definition =
        server
            .naming(schema + ".orders", table.definition().s3(front, S3Server.READER))
            .source("catalog.tokenFile", "")
            .source("catalog.clientId", "pinot")
            .source("catalog.clientSecretFile", secretFile.toString())
            .source("catalog.tokenUri", new StubHttpServer(this::grantToken).url());
    try (Mirror mirror = sandbox.pinot().create(definition).sync()) {
      assertThat(mirror.checksum(SUMMED)).isEqualTo(table.checksum());
      table.commit(List.of(table.write(5)), table.files().subList(0, 1));
      table.copyTo(uri);
      assertThat(mirror.sync().checksum(SUMMED)).isEqualTo(table.checksum());
      mirror.assertVerifies();
      assertThat(front.during(mirror::sync))
          .as("idle runs")
          .isNotEmpty()
          .allMatch(request -> request.toString().contains("_delta_log"));
      Eventually.holds(
          "one idle run makes a handful of requests",
          () -> {
            List<S3Request> idle = front.during(mirror::trigger);
            return !idle.isEmpty() && idle.size() <= 6;
          });
      assertThat(front.requests())
          .noneMatch(S3Request::writes)
          .map(S3Request::accessKey)
          .containsOnly(server.vended.accessKey());

      KernelTable other = new KernelTable();
      other.append(1, 7);
      String unknownBucket = other.copyTo(S3Server.shared().newBucket() + "/other");
      server.register(schema + ".other", "DELTA", unknownBucket.replace("s3a:", "s3:"));
      mirror.edit(edited -> edited.source("name", schema + ".other"));
      assertThat(mirror.sync().checksum(SUMMED)).isEqualTo(other.checksum());
      assertThat(front.requests()).map(S3Request::accessKey).contains(S3Server.READER.accessKey());

      server.register(schema + ".export", "CSV", "s3://unity/export");
      mirror.edit(edited -> edited.source("name", schema + ".export"));
      assertThat(mirror.syncError()).contains(schema + ".export", "a table in CSV format");
    }
    for (String secret :
        List.of(clientSecret, server.token, server.vended.secretKey(), server.sessionToken)) {
      assertThat(sandbox.filesHolding(secret)).isEmpty();
    }
  }

  /** Nothing is read with these credentials, so no request leaves for Azure or Google. */
  @Test
  void aSchemaIsListedAndItsAdlsAndGcsCredentialsBecomeHadoopsSettings() {
    String schema = server.createSchema("clouds");
    String host = UnityServer.AZURE_ACCOUNT + ".dfs.core.windows.net";
    String adls = "abfss://lake@" + host + "/orders";
    String gcs = "gs://" + UnityServer.BUCKET + "/orders";
    server.register(schema + ".adls", "DELTA", adls);
    server.register(schema + ".gcs", "DELTA", gcs);
    server.register(schema + ".files", "PARQUET", gcs + "-files");
    String prefix = Location.CATALOG_OPTION_PREFIX;
    Map<String, String> options =
        Map.of(
            prefix + "type", "unity", prefix + "uri", server.uri(), prefix + "token", server.token);
    TableCatalog catalog = TableCatalogFactory.of(new Location(schema, options), "delta");

    assertThat(catalog.tablesIn(schema))
        .containsExactlyInAnyOrder(
            new ListedTable(schema + ".adls", "delta"),
            new ListedTable(schema + ".gcs", "delta"),
            new ListedTable(schema + ".files", "a table in PARQUET format"));
    assertThat(catalog.lookUp(schema + ".adls").vended().optionsFor(adls, Map.of()))
        .containsEntry("fs.azure.account.auth.type." + host, "SAS")
        .containsEntry("fs.azure.sas.fixed.token." + host, UnityServer.SAS_TOKEN);
    assertThat(catalog.lookUp(schema + ".gcs").vended().optionsFor(gcs, Map.of()))
        .isEqualTo(Map.of("fs.gs.access.token", UnityServer.GCS_TOKEN));
  }

  /** The open-source server has no grant for OAuth clients, so this one hands out its token. */
  private void grantToken(HttpExchange exchange) throws IOException {
    String client = Base64.getEncoder().encodeToString(("pinot:" + clientSecret).getBytes(UTF_8));
    if (("Basic " + client).equals(exchange.getRequestHeaders().getFirst("Authorization"))
        && "client_credentials".equals(StubHttpServer.form(exchange).get("grant_type"))) {
      StubHttpServer.answer(
          exchange, 200, Json.of(Map.of("access_token", server.token)).toString());
    } else {
      StubHttpServer.answer(exchange, 401, "{}");
    }
  }
}
