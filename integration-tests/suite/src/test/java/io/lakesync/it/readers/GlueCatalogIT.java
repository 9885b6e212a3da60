package io.lakesync.it.readers;

import static io.lakesync.it.sources.IcebergSource.orders;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.it.sources.HudiSource;
import io.lakesync.it.sources.IcebergSource;
import io.lakesync.it.sources.LakeRows;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.ListedTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.catalogs.TableCatalogBrowser;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Spark;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs AWS's own clients against a server that follows the documentation of Glue and Lake
 * Formation.
 */
class GlueCatalogIT {
  private static final String ICEBERG =
      "'Parameters': {'table_type': 'ICEBERG', 'metadata_location':"
          + " '%s/metadata/v1.metadata.json'}";
  private static final String DELTA =
      "'Parameters': {'spark.sql.sources.provider': 'delta'}, 'StorageDescriptor': {'Location':"
          + " 's3://w/orders-__PLACEHOLDER__', 'SerdeInfo': {'Parameters': {'path': '%s'}}}";
  private static final String HUDI =
      "'StorageDescriptor': {'Location': '%s',"
          + " 'InputFormat': 'org.apache.hudi.hadoop.HoodieParquetInputFormat'}";
  private static final Map<String, String> ENTRIES =
      Map.of("iceberg", ICEBERG, "delta", DELTA, "hudi", HUDI);

  private final List<String> requests = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private volatile String entry = "";
  private volatile long keysLife = 3600;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "hudi", "iceberg"})
  void aTableTakesOneRequestAndLakeFormationsKeysAreRenewedOnlyAsTheyRunOut(String format) {
    Rows expected = write(format);

    rows(format, "`sales`. orders", false).assertEqualTo(expected);
    assertThat(requests)
        .singleElement()
        .asString()
        .contains(
            "Credential=MADEUP/",
            "/eu-west-1/glue/",
            "\"DatabaseName\":\"sales\"",
            "\"Name\":\"orders\"",
            "\"CatalogId\":\"123\"");

    requests.clear();
    rows(format, "sales.orders", true).assertEqualTo(expected);
    assertThat(requests)
        .hasSize(2)
        .last()
        .asString()
        .contains("arn:aws:glue:eu-west-1:123:table/sales/orders");

    requests.clear();
    keysLife = -1;
    rows(format, "sales.orders", true).assertEqualTo(expected);
    assertThat(requests).hasSizeGreaterThan(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "hudi", "iceberg"})
  void anErrorHoldsNoIssuedKey(String format) {
    entry = ENTRIES.get(format).formatted("file:/nowhere/issued-secret");

    assertThatThrownBy(() -> rows(format, "sales.orders", true))
        .isInstanceOf(LakeException.class)
        .hasNoCause()
        .hasMessageNotContaining("issued-secret");
  }

  @Test
  void anAbsentTableAndOneOfAnotherFormatAreErrors() {
    entry = DELTA.formatted("s3://b/t");

    assertThatThrownBy(() -> rows("iceberg", "sales.other", false))
        .isInstanceOf(LakeException.class)
        .hasMessageContainingAll("glue:#sales.other", "EntityNotFoundException");
    assertThatThrownBy(() -> rows("iceberg", "sales.orders", false))
        .hasMessageContaining("as a Delta table, not as an Iceberg table");
  }

  @Test
  void aListingHasEveryPage() {
    entry = HUDI.formatted("s3://b/t");

    assertThat(new TableCatalogBrowser().tablesBeside(location("`sales`.*", false)))
        .containsExactly(
            new ListedTable("`sales`.orders", "hudi"), new ListedTable("`sales`.recent", "a view"));
    assertThat(requests).hasSize(2).allMatch(sent -> sent.contains("\"DatabaseName\":\"sales\""));
  }

  /** Has Spark write a table, and lists it. Returns the rows of the version that is listed. */
  private Rows write(String format) {
    switch (format) {
      case "delta" -> {
        DeltaSource source = DeltaSource.local().create(orders(0, 3));
        entry = DELTA.formatted("file:" + source.uri());
        return source.rows();
      }
      case "hudi" -> {
        HudiSource source =
            HudiSource.local(Spark.HUDI_1_2)
                .create("id BIGINT, amount INT, region STRING", "", "primaryKey = 'id'")
                .sql("INSERT INTO $t " + orders(0, 3));
        entry = HUDI.formatted(source.uri);
        return source.rows();
      }
      default -> {
        IcebergSource source = IcebergSource.local().create("", orders(0, 3));
        entry = ICEBERG.formatted(source.uri());
        Rows listed = source.rows();
        source.sql("INSERT INTO $T " + orders(3, 4));
        return listed;
      }
    }
  }

  private Rows rows(String format, String name, boolean lakeFormation) {
    try (LakeTable table = LakeRows.format(format).open(location(name, lakeFormation))) {
      return LakeRows.latest(table);
    }
  }

  private Location location(String name, boolean lakeFormation) {
    return new Location(
        "glue:#" + name,
        Map.of(
            "lakesync.catalog.table", name,
            "lakesync.catalog.type", "glue",
            "lakesync.catalog.id", "123",
            "lakesync.catalog.uri", "http://127.0.0.1:" + server.getAddress().getPort(),
            "lakesync.catalog.lakeFormation", Boolean.toString(lakeFormation),
            "fs.s3a.endpoint.region", "eu-west-1",
            "fs.s3a.access.key", "MADEUP",
            "fs.s3a.secret.key", "made-up"));
  }

  private void answer(HttpExchange exchange) throws IOException {
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    requests.add(exchange.getRequestHeaders().getFirst("Authorization") + " " + body);
    String table = "{'Name': 'orders', 'DatabaseName': 'sales', 'CatalogId': '123', " + entry + "}";
    if (exchange.getRequestURI().getPath().equals("/GetTemporaryGlueTableCredentials")) {
      send(
          exchange,
          200,
          "{'AccessKeyId': 'ISSUED', 'SecretAccessKey': 'issued-secret', 'SessionToken': 'issued-token', 'Expiration': %s}"
              .formatted(Instant.now().getEpochSecond() + keysLife));
    } else if (body.contains("NextToken")) {
      send(exchange, 200, "{'TableList': [{'Name': 'recent', 'TableType': 'VIRTUAL_VIEW'}]}");
    } else if (exchange.getRequestHeaders().getFirst("X-Amz-Target").endsWith("GetTables")) {
      send(exchange, 200, "{'TableList': [" + table + "], 'NextToken': 'more'}");
    } else if (body.contains("orders")) {
      send(exchange, 200, "{'Table': " + table + "}");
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
