package io.lakesync.lake.iceberg.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.lakesync.lake.api.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ToIntFunction;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.types.Types;

/** A loopback server that gives set answers to a REST catalog's requests, and 404 to any other. */
final class ScriptedRestCatalog implements AutoCloseable {
  static final String ROOT = "file:/orders";
  private static final String METADATA =
      TableMetadataParser.toJson(
          TableMetadata.newTableMetadata(
              new Schema(Types.NestedField.optional(1, "id", Types.LongType.get())),
              PartitionSpec.unpartitioned(),
              ROOT,
              Map.of()));

  /** Each request's path and query, as they were sent. */
  final List<String> requests = new CopyOnWriteArrayList<>();

  private final Map<String, String> answers = new ConcurrentHashMap<>();
  private final HttpServer server;
  private volatile String errorMessage = "";
  private volatile ToIntFunction<HttpExchange> status = exchange -> 200;

  ScriptedRestCatalog() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::answer);
    server.start();
  }

  static String header(HttpExchange exchange, String name) {
    return Objects.toString(exchange.getRequestHeaders().getFirst(name), "");
  }

  String uri() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** The location of a table here. The settings are pairs of a name and a value. */
  Location location(String table, String... settings) {
    String prefix = Location.CATALOG_OPTION_PREFIX;
    Map<String, String> options =
        new HashMap<>(Map.of(prefix + "table", table, prefix + "uri", uri()));
    for (int i = 0; i < settings.length; i += 2) {
      options.put((settings[i].startsWith("fs.") ? "" : prefix) + settings[i], settings[i + 1]);
    }
    return new Location(uri() + "#" + table, options);
  }

  /** Answers a path and query with JSON, in which apostrophes stand for quotation marks. */
  void serve(String target, String json) {
    answers.put(target, json.replace('\'', '"'));
  }

  void serveConfig(String target, String overrides) {
    serve(target, "{'defaults': {}, 'overrides': {" + overrides + "}}");
  }

  void serveTable(String target, String otherField) {
    serve(target, "{'metadata': " + METADATA + ", " + otherField + "}");
  }

  /** Chooses each request's status. Only 200 gets its answer. */
  void guard(ToIntFunction<HttpExchange> newStatus) {
    status = newStatus;
  }

  /** Gives each error a body with this message. */
  void wordErrors(String message) {
    errorMessage = message;
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String target = exchange.getRequestURI().toString();
      requests.add(target);
      int code = status.applyAsInt(exchange);
      String json = answers.get(target);
      if (code != 200 && !errorMessage.isEmpty()) {
        exchange.sendResponseHeaders(code, 0);
        String error = "{\"error\": {\"message\": \"%s\"}}".formatted(errorMessage);
        exchange.getResponseBody().write(error.getBytes(UTF_8));
      } else if (code != 200 || json == null) {
        exchange.sendResponseHeaders(code == 200 ? 404 : code, -1);
      } else {
        exchange.sendResponseHeaders(200, 0);
        exchange.getResponseBody().write(json.getBytes(UTF_8));
      }
    }
  }
}
