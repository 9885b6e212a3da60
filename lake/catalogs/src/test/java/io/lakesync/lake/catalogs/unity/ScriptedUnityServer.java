package io.lakesync.lake.catalogs.unity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A loopback server with prepared responses, for what the open-source server never says. A path
 * gives its responses in turn and then repeats the last. Any other path is not found.
 */
final class ScriptedUnityServer implements AutoCloseable {
  final List<Request> requests = new CopyOnWriteArrayList<>();

  private final Map<String, Deque<HttpHandler>> script = new ConcurrentHashMap<>();
  private final HttpServer server;

  /** The target is as it was sent, but without the API's root. */
  record Request(String target, String authorization, String body) {}

  ScriptedUnityServer() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::handle);
    server.start();
  }

  /** A response whose JSON is written with single quotes. */
  static HttpHandler json(int status, String text) {
    return exchange -> {
      try (exchange) {
        byte[] body = text.replace('\'', '"').getBytes(UTF_8);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
      }
    };
  }

  String uri() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  void answer(String path, HttpHandler... responses) {
    script.put(path, new ArrayDeque<>(List.of(responses)));
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void handle(HttpExchange exchange) throws IOException {
    String target = exchange.getRequestURI().toString().replace("/api/2.1/unity-catalog/", "");
    requests.add(
        new Request(
            target,
            String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")),
            new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
    Deque<HttpHandler> responses =
        script.getOrDefault(target.split("\\?", 2)[0], new ArrayDeque<>(List.of(json(404, "No"))));
    (responses.size() > 1 ? responses.remove() : responses.element()).handle(exchange);
  }
}
