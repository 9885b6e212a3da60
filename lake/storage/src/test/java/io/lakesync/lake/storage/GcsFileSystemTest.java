package io.lakesync.lake.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.lakesync.lake.api.Location;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the responses that the integration tests' GCS emulator cannot be made to give. */
class GcsFileSystemTest {
  private static final Path FOLDER = new Path("gs://b/t");

  private final Queue<Answer> script = new ConcurrentLinkedQueue<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private TableStorage storage;

  /** A response. If the length exceeds the body's, the connection closes early. */
  private record Answer(int status, String body, int length) {}

  @BeforeEach
  void start() throws IOException, GeneralSecurityException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/token", to -> send(to, answer(200, "{'access_token': 't', 'expires_in': 3600}")));
    server.createContext(
        "/",
        to -> {
          requests.add(to.getRequestURI() + " " + to.getRequestHeaders().getFirst("Range"));
          send(to, script.remove());
        });
    server.start();
    String endpoint = "http://127.0.0.1:" + server.getAddress().getPort();
    storage =
        TableStorage.open(
            new Location(
                FOLDER.toString(),
                Map.of("fs.gs.endpoint", endpoint, "fs.gs.service.account.key", key(endpoint))));
  }

  @AfterEach
  void stop() {
    storage.close();
    server.stop(0);
  }

  @Test
  void aListingGoesOnPastAnEmptyPageAndLeavesOutFolderMarkers() throws IOException {
    script.add(
        answer(
            200,
            "{'items': [" + object("t/") + "," + object("t/a:1") + "], 'nextPageToken': 'p2'}"));
    script.add(answer(200, "{'nextPageToken': 'p3'}"));
    script.add(answer(200, "{'prefixes': ['t//', 't/b/']}"));

    assertThat(storage.fileSystem(FOLDER).listStatus(FOLDER))
        .extracting(entry -> entry.getPath() + " " + entry.isDirectory())
        .containsExactly("gs://b/t/a:1 false", "gs://b/t/b true");
    assertThat(requests.get(2)).contains("pageToken=p3");
  }

  @Test
  void aCatalogsTokenIsSentAsItIs() throws IOException {
    server.createContext(
        "/issued",
        to -> {
          requests.add(to.getRequestHeaders().getFirst("Authorization"));
          send(to, answer(200, "{}"));
        });
    String endpoint = "http://127.0.0.1:" + server.getAddress().getPort() + "/issued";
    try (TableStorage issued =
        TableStorage.openForSingleUse(
            new Location(
                FOLDER.toString(),
                Map.of("fs.gs.endpoint", endpoint, "fs.gs.access.token", "made-up")))) {
      assertThat(issued.filesAfter(FOLDER, "2")).isEmpty();
    }
    assertThat(requests).containsOnly("Bearer made-up");
  }

  @Test
  void theEndOfAFolderIsListedFromItsNameWithGenerationsAsTags() throws IOException {
    script.add(answer(200, "{'items': [" + object("t/2") + "," + object("t/3") + "]}"));

    assertThat(storage.filesAfter(FOLDER, "2"))
        .containsExactly(new ListedFile("3", 10, 1500, "77"));
    assertThat(requests).singleElement().asString().contains("startOffset=t/2");
  }

  @Test
  void theStoreIsAskedOnlyForTheNamesWithAPrefix() throws IOException {
    script.add(answer(200, "{'items': [" + object("t/20") + "]}"));

    assertThat(storage.filesStartingWith(FOLDER, Set.of("2")))
        .map(ListedFile::name)
        .containsExactly("20");
    assertThat(requests).singleElement().asString().contains("prefix=t/2");
  }

  @Test
  void aReadOutlastsThrottlingAServerErrorAndACutAndStaysOnOneGeneration() throws IOException {
    script.addAll(
        List.of(
            answer(200, object("t/f")),
            answer(429, "{}"),
            answer(503, "{}"),
            new Answer(200, "0123", 10),
            answer(200, "0123456789")));
    byte[] bytes = new byte[4];

    try (FSDataInputStream in = storage.fileSystem(FOLDER).open(new Path(FOLDER, "f"))) {
      in.readFully(3, bytes);
    }

    assertThat(bytes).asString(UTF_8).isEqualTo("3456");
    assertThat(requests.subList(1, 5))
        .allSatisfy(r -> assertThat(r).contains("generation=77", "bytes=3-6"));
  }

  @ParameterizedTest
  @CsvSource({"403, access was denied", "404, the bucket does not exist", "400, GCS answered 400"})
  void aRefusalIsNotRetriedAndIsPutInPlainWords(int status, String words) throws IOException {
    script.add(answer(status, "{'error': {'message': 'The service goes on at length.'}}"));
    FileSystem files = storage.fileSystem(FOLDER);

    assertThat(storage.explain(catchThrowable(() -> files.listStatus(FOLDER))))
        .hasMessageContaining(words)
        .hasMessageNotContaining("at length");
    assertThat(requests).hasSize(1);
  }

  private static String object(String name) {
    return "{'name': '%s', 'size': '10', 'updated': '1970-01-01T00:00:01.500Z', 'generation': '77'}"
        .formatted(name);
  }

  private static Answer answer(int status, String body) {
    return new Answer(status, body.replace('\'', '"'), body.length());
  }

  private static void send(HttpExchange exchange, Answer answer) throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(answer.status, answer.length);
      exchange.getResponseBody().write(answer.body.getBytes(UTF_8));
      exchange.getResponseBody().flush();
    }
  }

  private static String key(String endpoint) throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(1024);
    String key =
        Base64.getEncoder().encodeToString(generator.generateKeyPair().getPrivate().getEncoded());
    return new ObjectMapper()
        .createObjectNode()
        .put("type", "service_account")
        .put("client_id", "1")
        .put("client_email", "reader")
        .put("private_key_id", "1")
        .put("private_key", "-----BEGIN PRIVATE KEY-----\n" + key + "\n-----END PRIVATE KEY-----\n")
        .put("token_uri", endpoint + "/token")
        .toString();
  }
}
