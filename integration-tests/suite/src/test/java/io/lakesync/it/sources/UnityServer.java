package io.lakesync.it.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Json;
import io.lakesync.testing.Lazy;
import io.lakesync.testing.LoopbackPorts;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Open-source Unity Catalog's server, in a JVM of its own, with logins required and one catalog,
 * {@code main}. It vends fixed, made-up credentials, and can resolve no name but localhost.
 */
public final class UnityServer {
  /** The server vends {@link #vended} for this bucket, and nothing for any other. */
  public static final String BUCKET = "unity";

  public static final String GCS_TOKEN = "gcs-token-52c1e9";
  public static final String AZURE_ACCOUNT = "unitylake";

  /** In its test mode, the server makes this of its Azure settings. */
  public static final String SAS_TOKEN = "tenant/client/secret";

  private static final Lazy<UnityServer> SHARED = new Lazy<>(UnityServer::new);
  private static final String SETTINGS =
      """
      server.env=test
      server.authorization=enable
      server.managed-table.enabled=true
      server.shutdown-timeout=PT1S
      storage-root.tables=%s
      s3.bucketPath.0=s3://%s
      s3.accessKey.0=%s
      s3.secretKey.0=%s
      s3.sessionToken.0=%s
      gcs.bucketPath.0=gs://%2$s
      gcs.jsonKeyFilePath.0=%s
      gcs.credentialGenerator.0=io.unitycatalog.server.service.credential.gcp.TestingCredentialGenerator
      adls.storageAccountName.0=%s
      adls.tenantId.0=tenant
      adls.clientId.0=client
      adls.clientSecret.0=secret
      adls.testMode.0=true
      """;

  public final S3Server.Account vended = S3Server.shared().newAccount();
  public final String sessionToken = "session-" + UUID.randomUUID();
  public final String token;
  public final Path tokenFile;

  private final int port = LoopbackPorts.free();
  private final ChildProcess process;

  private UnityServer() {
    Path folder = Checkout.folder("unity");
    write(
        folder.resolve("server.properties"),
        SETTINGS.formatted(
            folder.resolve("managed").toUri(),
            BUCKET,
            vended.accessKey(),
            vended.secretKey(),
            sessionToken,
            GCS_TOKEN,
            AZURE_ACCOUNT));
    List<String> command = ChildProcess.java(folder, "512m", Checkout.classPath("unity"));
    command.add("--add-opens=java.base/java.net=ALL-UNNAMED");
    command.add("-Djdk.net.hosts.file=" + write(folder.resolve("hosts"), "127.0.0.1 localhost\n"));
    command.addAll(
        List.of("io.lakesync.testing.unity.UnityCatalogProcess", Integer.toString(port)));
    process = ChildProcess.start(folder, Map.of(), command);
    token = process.readLine();
    tokenFile = write(Checkout.folder("keys").resolve("token"), token + "\n");
    post("catalogs", Map.of("name", "main"));
  }

  /** The server that all test classes share. It starts on first use. */
  public static UnityServer shared() {
    return SHARED.get();
  }

  public String uri() {
    return "http://127.0.0.1:" + port;
  }

  /** Makes a schema, and returns its full name. */
  public String createSchema(String name) {
    post("schemas", Map.of("catalog_name", "main", "name", name));
    return "main." + name;
  }

  /** Registers an external table. The server does not look at its files. */
  public void register(String name, String format, String location) {
    String[] parts = name.split("\\.", -1);
    post(
        "tables",
        Map.of(
            "catalog_name",
            parts[0],
            "schema_name",
            parts[1],
            "name",
            parts[2],
            "table_type",
            "EXTERNAL",
            "data_source_format",
            format,
            "storage_location",
            location,
            "columns",
            List.of()));
  }

  /** Points a mirror at a table by its name, with the token in a file. */
  public TableDefinition naming(String name, TableDefinition definition) {
    return definition
        .source("uri", "")
        .source("name", name)
        .source("catalog.type", "unity")
        .source("catalog.uri", uri())
        .source("catalog.tokenFile", tokenFile.toString());
  }

  /** Runs an action while the server's port is closed. */
  public void whileDown(Runnable action) {
    ask(List.of("stop"));
    try {
      action.run();
    } finally {
      ask(List.of("start"));
    }
  }

  /** Has the server's process carry out a command, and returns its answer. */
  synchronized String ask(List<String> words) {
    process.writeLine(String.join("\t", words));
    return process.readLine();
  }

  /** Makes a request as the administrator. */
  HttpResponse<byte[]> send(String method, String target, byte[] body) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(uri() + target))
            .version(HttpClient.Version.HTTP_1_1)
            .header("Authorization", "Bearer " + token)
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
            .build();
    return Unchecked.get(
        () -> HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofByteArray()));
  }

  private void post(String path, Map<String, ?> body) {
    HttpResponse<byte[]> response =
        send("POST", "/api/2.1/unity-catalog/" + path, Json.of(body).toString().getBytes(UTF_8));
    if (response.statusCode() >= 300) {
      throw new IllegalStateException(new String(response.body(), UTF_8));
    }
  }

  private static Path write(Path file, String text) {
    return Unchecked.get(() -> Files.writeString(file, text));
  }
}
