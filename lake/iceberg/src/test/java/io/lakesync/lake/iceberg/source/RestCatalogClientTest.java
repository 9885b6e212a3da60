package io.lakesync.lake.iceberg.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.lakesync.lake.common.ReadRefusedException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RestCatalogClientTest {
  private static final String METADATA =
      TableMetadataParser.toJson(
          TableMetadata.newTableMetadata(
              new Schema(Types.NestedField.optional(1, "id", Types.LongType.get())),
              PartitionSpec.unpartitioned(),
              "file:/orders",
              Map.of()));

  private HttpServer server;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @ParameterizedTest
  @CsvSource({"404, 120, ends before /v1", "429, 1, did not give the table within 1 s"})
  void anErrorIsWordedAndADaysPauseIsNotWaitedFor(int status, int seconds, String reason) {
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getResponseHeaders().add("Retry-After", "86400");
            exchange.sendResponseHeaders(status, -1);
          }
        });
    assertThatThrownBy(catalog(seconds)::lookUp).hasMessageContaining(reason);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'required-row-filter': {'type': 'eq', 'term': 'id', 'value': 'private'}}",
        "{'required-row-filter': false}",
        "{'required-column-projections': [{'field-id': 1, 'action': 'replace-with-null'}]}",
        "{'required-row-filter': true, 'of-a-later-kind': 'private'}",
        "'private'"
      })
  void aTableWithReadRestrictionsIsRefusedWithoutQuotingThem(String restrictions) {
    answerWith("'read-restrictions': " + restrictions);
    assertThatThrownBy(catalog(120)::lookUp)
        .isInstanceOf(ReadRefusedException.class)
        .hasMessageContainingAll("read-restrictions", "Use a principal")
        .hasMessageNotContaining("private");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'labels': {'owner': 'sales'}",
        "'read-restrictions': null",
        "'read-restrictions': {}",
        "'read-restrictions': {'required-column-projections': [], 'required-row-filter': true}"
      })
  void aReplyThatRestrictsNothingGivesTheTable(String field) {
    answerWith(field);
    assertThat(catalog(120).lookUp().root()).isEqualTo("file:/orders");
  }

  @Test
  void aTableWhoseScansOnlyTheServerMayPlanIsRefused() {
    answerWith("'config': {'scan-planning-mode': 'server'}");
    assertThatThrownBy(catalog(120)::lookUp).hasMessageContaining("server-side scan planning");
  }

  private void answerWith(String field) {
    serve("/v1/config", "{\"defaults\": {}, \"overrides\": {}}");
    serve(
        "/v1/namespaces/sales/tables/orders",
        "{\"metadata\": " + METADATA + ", " + field.replace('\'', '"') + "}");
  }

  private void serve(String path, String json) {
    server.createContext(
        path,
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(json.getBytes(UTF_8));
          }
        });
  }

  private RestCatalogClient catalog(int seconds) {
    String uri = "http://127.0.0.1:" + server.getAddress().getPort();
    return new RestCatalogClient(
        Map.of("lakesync.catalog.table", "sales.orders", "lakesync.catalog.uri", uri),
        Duration.ofSeconds(seconds));
  }
}
