package io.lakesync.it.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import io.lakesync.testing.Json;
import io.lakesync.testing.Lazy;
import io.lakesync.testing.Unchecked;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.Signature;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Google's emulator checks no credentials. This front does, and issues the tokens as well. */
final class Gcs {
  static final Gcs FRONT = new Gcs();

  private static final String TOKEN_OF = "token-of-";

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Lazy<String> emulator =
      new Lazy<>(() -> "http://127.0.0.1:" + Emulators.start("gcs.js", Map.of()).readLine());
  private final StubHttpServer server = new StubHttpServer(this::serve);
  private final Map<String, PublicKey> accounts = new ConcurrentHashMap<>();
  private final List<Read> reads = new CopyOnWriteArrayList<>();

  private record Read(String account, String target) {}

  String endpoint() {
    return server.url();
  }

  /** The JSON key file of a new service account. */
  String newKey(String account) {
    KeyPairGenerator generator = Unchecked.get(() -> KeyPairGenerator.getInstance("RSA"));
    generator.initialize(2048);
    KeyPair pair = generator.generateKeyPair();
    accounts.put(account, pair.getPublic());
    String body =
        Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(pair.getPrivate().getEncoded());
    return Json.object()
        .put("type", "service_account")
        .put("client_id", "1")
        .put("client_email", account)
        .put("private_key_id", "1")
        .put(
            "private_key", "-----BEGIN PRIVATE KEY-----\n" + body + "\n-----END PRIVATE KEY-----\n")
        .put("token_uri", endpoint() + "/token")
        .toPrettyString();
  }

  void revoke(String account) {
    accounts.remove(account);
  }

  /** The account behind each request for a table's folder that arrives while an action runs. */
  List<String> readersDuring(String folder, Runnable action) {
    reads.clear();
    action.run();
    return reads.stream().filter(read -> read.target.contains(folder)).map(Read::account).toList();
  }

  void put(String bucket, String key, byte[] content) {
    String target =
        "/upload/storage/v1/b/%s/o?uploadType=media&name=%s"
            .formatted(bucket, URLEncoder.encode(key, UTF_8));
    assertThat(
            send(request(target)
                    .header("Content-Type", "application/octet-stream")
                    .POST(BodyPublishers.ofByteArray(content)))
                .statusCode())
        .isEqualTo(200);
  }

  private void serve(HttpExchange exchange) throws IOException {
    if (exchange.getRequestURI().getPath().equals("/token")) {
      grant(exchange);
      return;
    }
    String account =
        exchange.getRequestHeaders().getFirst("Authorization").replace("Bearer " + TOKEN_OF, "");
    reads.add(new Read(account, exchange.getRequestURI().toString()));
    if (!accounts.containsKey(account)) {
      StubHttpServer.answer(exchange, 401, "{\"error\": {\"code\": 401}}");
      return;
    }
    HttpRequest.Builder request = request(exchange.getRequestURI().toString());
    exchange
        .getRequestHeaders()
        .getOrDefault("Range", List.of())
        .forEach(range -> request.header("Range", range));
    HttpResponse<byte[]> answer = send(request);
    for (String name : List.of("Content-Range", "Content-Type")) {
      answer
          .headers()
          .firstValue(name)
          .ifPresent(value -> exchange.getResponseHeaders().set(name, value));
    }
    StubHttpServer.answer(exchange, answer.statusCode(), answer.body());
  }

  private void grant(HttpExchange exchange) throws IOException {
    String[] jwt = StubHttpServer.form(exchange).get("assertion").split("\\.", -1);
    String account =
        Json.parse(new String(Base64.getUrlDecoder().decode(jwt[1]), UTF_8)).get("iss").asText();
    if (accounts.containsKey(account) && isSignedBy(accounts.get(account), jwt)) {
      StubHttpServer.answer(
          exchange,
          200,
          Json.object().put("access_token", TOKEN_OF + account).put("expires_in", 3600).toString());
    } else {
      StubHttpServer.answer(exchange, 400, "{\"error\": \"invalid_grant\"}");
    }
  }

  private static boolean isSignedBy(PublicKey key, String[] jwt) {
    return Unchecked.get(
        () -> {
          Signature signature = Signature.getInstance("SHA256withRSA");
          signature.initVerify(key);
          signature.update((jwt[0] + "." + jwt[1]).getBytes(UTF_8));
          return signature.verify(Base64.getUrlDecoder().decode(jwt[2]));
        });
  }

  private HttpRequest.Builder request(String target) {
    return HttpRequest.newBuilder(URI.create(emulator.get() + target));
  }

  private HttpResponse<byte[]> send(HttpRequest.Builder request) {
    return Unchecked.get(() -> http.send(request.build(), BodyHandlers.ofByteArray()));
  }
}
