package io.lakesync.it.stores;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.lakesync.testing.Unchecked;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** A loopback web server, for the services that hand out tokens and that no emulator covers. */
final class StubHttpServer {
  private final HttpServer server =
      Unchecked.get(
          () -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));

  StubHttpServer(HttpHandler handler) {
    server.createContext("/", handler);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  static Map<String, String> form(HttpExchange exchange) throws IOException {
    return Arrays.stream(new String(exchange.getRequestBody().readAllBytes(), UTF_8).split("&"))
        .map(field -> field.split("=", 2))
        .collect(Collectors.toMap(field -> field[0], field -> URLDecoder.decode(field[1], UTF_8)));
  }

  static void answer(HttpExchange exchange, int status, String text) throws IOException {
    exchange
        .getResponseHeaders()
        .set("Content-Type", text.startsWith("<") ? "text/xml" : "application/json");
    answer(exchange, status, text.getBytes(UTF_8));
  }

  static void answer(HttpExchange exchange, int status, byte[] body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
