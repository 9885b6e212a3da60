package io.lakesync.it.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Json;
import io.lakesync.testing.Lazy;
import io.lakesync.testing.Unchecked;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Microsoft's emulator, over TLS, with one account. A stand-in for Entra issues its tokens. */
final class Azurite implements AutoCloseable {
  static final String ACCOUNT = "lake";
  static final String HOST = ACCOUNT + ".blob.localhost";
  static final String PASSWORD = "made-up";
  static final Lazy<Path> CERTIFICATE = new Lazy<>(Azurite::certificate);

  final String firstKey = newKey();
  final String secondKey = newKey();
  final String clientSecret = "client~" + UUID.randomUUID();

  private final StubHttpServer entra = new StubHttpServer(this::grant);
  private final HttpClient http =
      HttpClient.newBuilder().sslContext(Unchecked.get(Azurite::trusting)).build();
  private final ChildProcess process =
      Emulators.start(
          "node_modules/azurite/dist/src/blob/main.js",
          Map.of("AZURITE_ACCOUNTS", String.join(":", ACCOUNT, firstKey, secondKey)),
          "--blobHost=127.0.0.1",
          "--blobPort=0",
          "--disableTelemetry",
          "--inMemoryPersistence",
          "--silent",
          "--skipApiVersionCheck",
          "--oauth=basic",
          "--cert=" + CERTIFICATE.get(),
          "--pwd=" + PASSWORD);
  private final int port = awaitPort();

  static String newKey() {
    return Base64.getEncoder().encodeToString(UUID.randomUUID().toString().getBytes(UTF_8));
  }

  String tokenEndpoint() {
    return entra.url() + "/tenant/oauth2/token";
  }

  /** Makes a container, and returns its URI. */
  String createContainer(String name) {
    put(name, "restype=container&", new byte[0]);
    return "abfss://%s@%s:%s".formatted(name, HOST, port);
  }

  void put(String path, byte[] content) {
    put(path, "", content);
  }

  private void put(String path, String query, byte[] content) {
    URI uri =
        URI.create(
            Unchecked.get(
                        () ->
                            new URI(
                                "https",
                                "127.0.0.1:" + port,
                                "/" + ACCOUNT + "/" + path,
                                null,
                                null))
                    .toASCIIString()
                + "?"
                + query
                + sasToken("wc"));
    HttpRequest request =
        HttpRequest.newBuilder(uri)
            .header("x-ms-blob-type", "BlockBlob")
            .PUT(BodyPublishers.ofByteArray(content))
            .build();
    assertThat(Unchecked.get(() -> http.send(request, BodyHandlers.discarding())).statusCode())
        .isEqualTo(201);
  }

  /** A shared access signature for the whole account. */
  String sasToken(String permissions) {
    String expiry = "2099-01-01T00:00:00Z";
    String version = "2019-12-12";
    String signed =
        String.join("\n", ACCOUNT, permissions, "b", "sco", "", expiry, "", "", version, "");
    Mac mac = Unchecked.get(() -> Mac.getInstance("HmacSHA256"));
    Unchecked.run(
        () -> mac.init(new SecretKeySpec(Base64.getDecoder().decode(firstKey), "HmacSHA256")));
    String signature = Base64.getEncoder().encodeToString(mac.doFinal(signed.getBytes(UTF_8)));
    return "sv=%s&ss=b&srt=sco&sp=%s&se=%s&sig=%s"
        .formatted(version, permissions, expiry, URLEncoder.encode(signature, UTF_8));
  }

  @Override
  public void close() {
    process.close();
  }

  /** Azurite checks a token's claims, but not its signature. */
  private void grant(HttpExchange exchange) throws IOException {
    if (!clientSecret.equals(StubHttpServer.form(exchange).get("client_secret"))) {
      StubHttpServer.answer(exchange, 401, "{\"error\": \"invalid_client\"}");
      return;
    }
    long now = Instant.now().getEpochSecond();
    String claims =
        Json.object()
            .put("aud", "https://storage.azure.com")
            .put("iss", "https://sts.windows.net/tenant/")
            .put("iat", now)
            .put("nbf", now - 60)
            .put("exp", now + 3600)
            .toString();
    String token =
        String.join(
            ".",
            encoded("{\"alg\":\"RS256\",\"typ\":\"JWT\"}"),
            encoded(claims),
            encoded("unsigned"));
    StubHttpServer.answer(
        exchange,
        200,
        Json.object().put("access_token", token).put("expires_in", "3600").toString());
  }

  private static String encoded(String text) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8));
  }

  private int awaitPort() {
    String line = process.readLine();
    while (!line.contains("successfully listens")) {
      line = process.readLine();
    }
    return Integer.parseInt(line.substring(line.lastIndexOf(':') + 1));
  }

  private static Path certificate() {
    Path store = Checkout.folder("certificate").resolve("azurite.pfx");
    List<String> keytool =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
            "-genkeypair",
            "-keyalg",
            "EC",
            "-dname",
            "CN=" + HOST,
            "-ext",
            "SAN=dns:" + HOST + ",ip:127.0.0.1",
            "-keystore",
            store.toString(),
            "-storepass",
            PASSWORD);
    assertThat(ChildProcess.start(store.getParent(), Map.of(), keytool).outcome().exit()).isZero();
    return store;
  }

  private static SSLContext trusting() throws GeneralSecurityException, IOException {
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(KeyStore.getInstance(CERTIFICATE.get().toFile(), PASSWORD.toCharArray()));
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }
}
