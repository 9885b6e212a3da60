package io.lakesync.lake.iceberg.source;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RestCatalogTest {
  @ParameterizedTest
  @CsvSource({"404, 120, ends before /v1", "429, 1, did not give the table within 1 s"})
  void anErrorIsWordedAndADaysPauseIsNotWaitedFor(int status, int seconds, String reason)
      throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getResponseHeaders().add("Retry-After", "86400");
            exchange.sendResponseHeaders(status, -1);
          }
        });
    server.start();
    try {
      Map<String, String> options =
          Map.of(
              "iceberg.name",
              "sales.orders",
              "iceberg.catalog.uri",
              "http://127.0.0.1:" + server.getAddress().getPort());
      assertThatThrownBy(new RestCatalog(options, Duration.ofSeconds(seconds))::lookUp)
          .hasMessageContaining(reason);
    } finally {
      server.stop(0);
    }
  }
}
