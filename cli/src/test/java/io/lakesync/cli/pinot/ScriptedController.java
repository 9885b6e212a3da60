package io.lakesync.cli.pinot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * A fake controller. It gives each request its scripted responses in turn, and then repeats the
 * last.
 */
final class ScriptedController implements AutoCloseable {
  private record Reply(int status, String body) {}

  final List<String> requests = new CopyOnWriteArrayList<>();
  private final Map<String, Queue<Reply>> script = new ConcurrentHashMap<>();
  private final Map<String, BooleanSupplier> holds = new ConcurrentHashMap<>();
  private final Set<String> stalls = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  ScriptedController() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::answer);
    server.setExecutor(threads);
    server.start();
  }

  void on(String request, int status, String body) {
    script
        .computeIfAbsent(request, r -> new ConcurrentLinkedQueue<>())
        .add(new Reply(status, body));
  }

  /** Sends nothing of the answer until the condition holds. */
  void holdUntil(String request, BooleanSupplier condition) {
    holds.put(request, condition);
  }

  /** Sends the start of an answer, and never its end. */
  void stallOn(String request, String start) {
    on(request, 200, start);
    stalls.add(request);
  }

  ControllerClient controller() {
    return ControllerClient.at("127.0.0.1:" + server.getAddress().getPort());
  }

  private void answer(HttpExchange exchange) throws IOException {
    String request = exchange.getRequestMethod() + " " + exchange.getRequestURI();
    requests.add(request);
    await(holds.getOrDefault(request, () -> true));
    Queue<Reply> replies = script.get(request);
    Reply reply =
        replies == null
            ? new Reply(404, "{\"code\":404,\"error\":\"HTTP 404 Not Found\"}")
            : replies.size() > 1 ? replies.remove() : replies.element();
    exchange.sendResponseHeaders(reply.status(), 0);
    exchange.getResponseBody().write(reply.body().getBytes(UTF_8));
    exchange.getResponseBody().flush();
    await(() -> !stalls.contains(request));
    exchange.close();
  }

  private void await(BooleanSupplier condition) {
    while (!condition.getAsBoolean() && !threads.isShutdown()) {
      LockSupport.parkNanos(10_000_000);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
  }
}
