package io.lakesync.lake.iceberg;

import static io.lakesync.lake.iceberg.IcebergTestTable.row;
import static io.lakesync.lake.iceberg.IcebergTestTable.unpartitioned;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs AWS's own clients against a server that follows the documentation of Glue and Lake
 * Formation.
 */
class GlueCatalogTest {
  @TempDir Path folder;
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private IcebergTestTable written;
  private volatile String tableType = "ICEBERG";
  private volatile long keysLife = 3600;

  @BeforeEach
  void start() throws IOException {
    written =
        new IcebergTestTable(
            folder, FileFormat.AVRO, 2, unpartitioned(optional(1, "id", Types.IntegerType.get())));
    written.append(row(1));
    written.append(row(2));
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void theTableIsTheMetadataFileThatGlueNames() {
    assertThat(rows("sales.orders", false)).containsExactly("1");
    assertThat(requests)
        .singleElement()
        .asString()
        .contains(
            "Credential=MADEUP/",
            "/eu-west-1/glue/",
            "\"DatabaseName\":\"sales\"",
            "\"CatalogId\":\"123\"");
  }

  @Test
  void lakeFormationsKeysAreAskedForAgainOnlyAsTheyRunOut() {
    assertThat(rows("sales.orders", true)).containsExactly("1");
    assertThat(requests)
        .hasSize(2)
        .last()
        .asString()
        .contains("arn:aws:glue:eu-west-1:123:table/sales/orders");

    keysLife = -1;
    assertThat(rows("sales.orders", true)).containsExactly("1");
    assertThat(requests).hasSizeGreaterThan(4);
  }

  @Test
  void anErrorHoldsNoIssuedKey() throws IOException {
    Files.writeString(
        folder.resolve("metadata/v2.metadata.json"), "{\"format-version\": \"issued-secret\"}");

    assertThatThrownBy(() -> rows("sales.orders", true))
        .isInstanceOf(LakeException.class)
        .hasNoCause()
        .hasMessageContaining("****")
        .hasMessageNotContaining("issued-secret");
  }

  @Test
  void anAbsentTableAndOneOfAnotherFormatAreErrors() {
    assertThatThrownBy(() -> rows("sales.other", false))
        .isInstanceOf(LakeException.class)
        .hasMessageContainingAll("glue:#sales.other", "EntityNotFoundException");
    tableType = "HIVE";
    assertThatThrownBy(() -> rows("sales.orders", false))
        .hasMessageContaining("as an Iceberg table");
  }

  private List<String> rows(String name, boolean lakeFormation) {
    Map<String, String> options =
        Map.of(
            "lakesync.catalog.table", name,
            "lakesync.catalog.type", "glue",
            "lakesync.catalog.id", "123",
            "lakesync.catalog.uri", "http://127.0.0.1:" + server.getAddress().getPort(),
            "lakesync.catalog.lakeFormation", Boolean.toString(lakeFormation),
            "fs.s3a.endpoint.region", "eu-west-1",
            "fs.s3a.access.key", "MADEUP",
            "fs.s3a.secret.key", "made-up");
    try (LakeTable lake = new IcebergFormat().open(new Location("glue:#" + name, options))) {
      return IcebergTestTable.rows(lake, lake.latest());
    }
  }

  private void answer(HttpExchange exchange) throws IOException {
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    requests.add(exchange.getRequestHeaders().getFirst("Authorization") + " " + body);
    if (exchange.getRequestURI().getPath().equals("/GetTemporaryGlueTableCredentials")) {
      send(
          exchange,
          200,
          "{'AccessKeyId': 'ISSUED', 'SecretAccessKey': 'issued-secret', 'SessionToken': 'issued-token', 'Expiration': %s}"
              .formatted(Instant.now().getEpochSecond() + keysLife));
    } else if (body.contains("orders")) {
      send(
          exchange,
          200,
          "{'Table': {'Name': 'orders', 'DatabaseName': 'sales', 'CatalogId': '123', 'Parameters': {'table_type': '%s', 'metadata_location': 'file:%s/metadata/v2.metadata.json'}}}"
              .formatted(tableType, folder));
    } else {
      send(exchange, 400, "{'__type': 'EntityNotFoundException'}");
    }
  }

  private static void send(HttpExchange exchange, int status, String json) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(json.replace('\'', '"').getBytes(UTF_8));
    }
  }
}
