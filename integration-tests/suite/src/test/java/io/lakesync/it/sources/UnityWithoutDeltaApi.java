package io.lakesync.it.sources;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.lakesync.testing.Unchecked;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A loopback proxy that makes {@link UnityServer} pass for an older release, which lacks the paths
 * under {@code delta/v1} and gives commits through the preview API.
 */
public final class UnityWithoutDeltaApi implements AutoCloseable {
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final HttpServer proxy =
      Unchecked.get(
          () -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));

  public UnityWithoutDeltaApi() {
    proxy.createContext("/", this::forward);
    proxy.start();
  }

  public String uri() {
    return "http://127.0.0.1:" + proxy.getAddress().getPort();
  }

  /** The targets of the requests that arrive while an action runs. */
  public List<String> during(Runnable action) {
    requests.clear();
    action.run();
    return List.copyOf(requests);
  }

  @Override
  public void close() {
    proxy.stop(0);
  }

  private void forward(HttpExchange exchange) throws IOException {
    try (exchange) {
      String target = exchange.getRequestURI().toString();
      requests.add(target);
      if (target.contains("/delta/v1/")) {
        exchange.sendResponseHeaders(404, -1);
        return;
      }
      HttpResponse<byte[]> response =
          UnityServer.shared()
              .send(exchange.getRequestMethod(), target, exchange.getRequestBody().readAllBytes());
      exchange.sendResponseHeaders(response.statusCode(), response.body().length);
      exchange.getResponseBody().write(response.body());
    }
  }
}
