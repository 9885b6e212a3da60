package io.lakesync.executor.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.pinot.common.auth.StaticTokenAuthProvider;
import org.apache.pinot.minion.MinionContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerSegmentDownloaderTest {
  @TempDir Path folder;
  private final HttpServer server;
  private final List<String> asked = new CopyOnWriteArrayList<>();

  ServerSegmentDownloaderTest() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  }

  @AfterEach
  void stop() {
    server.stop(0);
    MinionContext.getInstance().setTaskAuthProvider(null);
  }

  @Test
  void aServerThatGaveNoAnswerIsNotAskedAgain() {
    fetchTwo(exchange -> {}, "got no segment", true);
    assertThat(asked).containsOnly("/segments/t_OFFLINE/a%2F%3F");
  }

  @Test
  void aServerThatLacksOneSegmentIsAskedForTheNext() {
    fetchTwo(exchange -> exchange.sendResponseHeaders(404, -1), "with 404", true);
    assertThat(asked).containsExactly("/segments/t_OFFLINE/a%2F%3F", "/segments/t_OFFLINE/b");
  }

  @ParameterizedTest
  @CsvSource({"true, without TLS, 0", "false, denied a minion, 2"})
  void aServerWithoutTlsGetsTheTokenOnlyIfTheControllerHasNoneEither(
      boolean tokenNeedsTls, String refusal, int sent) {
    MinionContext.getInstance().setTaskAuthProvider(new StaticTokenAuthProvider("Basic made-up"));
    List<String> tokens = new CopyOnWriteArrayList<>();
    fetchTwo(
        exchange -> {
          tokens.addAll(exchange.getRequestHeaders().getOrDefault("Authorization", List.of()));
          exchange.sendResponseHeaders(401, -1);
        },
        refusal,
        tokenNeedsTls);
    assertThat(tokens).hasSize(sent);
  }

  private void fetchTwo(HttpHandler answer, String refusal, boolean tokenNeedsTls) {
    server.createContext(
        "/",
        exchange -> {
          asked.add(exchange.getRequestURI().getRawPath());
          answer.handle(exchange);
          exchange.close();
        });
    server.start();
    String address = "http://127.0.0.1:" + server.getAddress().getPort();
    ServerSegmentDownloader client =
        new ServerSegmentDownloader("t_OFFLINE", folder, tokenNeedsTls);
    for (String segment : List.of("a/?", "b")) {
      assertThatThrownBy(() -> client.fetch(address, segment)).hasMessageContaining(refusal);
    }
  }
}
