package io.lakesync.cli.pinot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.core.Refusal;
import io.lakesync.core.wire.status.DryRun;
import io.lakesync.core.wire.status.MirrorHealth;
import io.lakesync.core.wire.status.MirrorList;
import io.lakesync.core.wire.status.MirrorStatus;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A client for the REST API of a Pinot controller and of its LakeSync plugin. */
public final class ControllerClient {
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?i)(?:(https?)://)?((?:[\\w.-]+|\\[[0-9a-f:.]+])(?::(\\d{1,5}))?(?:/[\\w.~-]+)*)/*(?:#.*)?");
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)http://(localhost|127\\.0\\.0\\.1|\\[::1])([:/].*)?");
  private static final Duration QUICK_TIMEOUT = Duration.ofSeconds(30);
  // A plan lists every file, and a trigger returns only after other tables' runs are planned too.
  private static final Duration SLOW_TIMEOUT = Duration.ofMinutes(10);

  private final String url;
  private final boolean schemeTyped;
  private final ControllerLoginAndTls credentials;
  private final Duration quickTimeout;
  private final ControllerHttpTransport http;

  private ControllerClient(
      String url, boolean schemeTyped, ControllerLoginAndTls credentials, Duration quickTimeout) {
    this.url = url;
    this.schemeTyped = schemeTyped;
    this.credentials = credentials;
    this.quickTimeout = quickTimeout;
    this.http = new ControllerHttpTransport(url, credentials, quickTimeout);
  }

  /** Parses an address as people type it, or paste it from Pinot's console. */
  public static ControllerClient at(String typed) {
    Matcher address = ADDRESS.matcher(typed.strip());
    if (!address.matches()
        || Integer.parseInt(Objects.requireNonNullElse(address.group(3), "0")) > 65_535) {
      throw new Refusal(
          "--controller takes an address such as http://localhost:9000, without a user name or"
              + " password.");
    }
    String scheme = Objects.requireNonNullElse(address.group(1), "http");
    return new ControllerClient(
        scheme.toLowerCase(Locale.ROOT) + "://" + address.group(2),
        address.group(1) != null,
        ControllerLoginAndTls.ANONYMOUS,
        QUICK_TIMEOUT);
  }

  /**
   * Adds credentials. Except to loopback, they are sent unencrypted only if the user typed http://.
   */
  public ControllerClient with(ControllerLoginAndTls newCredentials) {
    if (!schemeTyped && newCredentials.hasTrustStore()) {
      return new ControllerClient(
          url.replaceFirst("http", "https"), true, newCredentials, quickTimeout);
    }
    if (!schemeTyped && newCredentials.hasCredentials() && !LOOPBACK.matcher(url).matches()) {
      throw new Refusal(
          "With credentials, start --controller with https://, or with http:// to send them"
              + " unencrypted.");
    }
    return new ControllerClient(url, schemeTyped, newCredentials, quickTimeout);
  }

  /** Sets the timeout of the requests that a controller should answer at once. */
  ControllerClient answeringWithin(Duration limit) {
    return new ControllerClient(url, schemeTyped, credentials, limit);
  }

  /** Runs a query, and returns its {@code resultTable}. */
  public JsonNode query(String sql) {
    JsonNode body =
        require(post("/sql", CliJson.MAPPER.createObjectNode().put("sql", sql)), "run a query");
    if (!body.path("exceptions").isEmpty()) {
      ControllerResponse failure = new ControllerResponse(200, body.path("exceptions").path(0));
      throw new Refusal("Pinot could not answer " + sql + ": " + failure.error() + ".");
    }
    return body.path("resultTable");
  }

  /** The names of the mirrors that the user may read. */
  public List<String> mirrors() {
    return ask("/lakesync/tables", MirrorList.class, "list its mirrors").mirrors();
  }

  MirrorStatus status(String table) {
    return ask(mirrorPath(table, "status"), MirrorStatus.class, "give the status of " + table);
  }

  MirrorHealth health(String table, int waitSeconds) {
    String path = mirrorPath(table, "health?waitSeconds=" + waitSeconds);
    ControllerResponse response =
        http.sendOutOfTurn("GET", path, null, Map.of(), quickTimeout.plusSeconds(waitSeconds));
    return read(response, MirrorHealth.class, "give the status of " + table);
  }

  DryRun plan(String table) {
    ControllerResponse response =
        http.send("GET", mirrorPath(table, "plan"), null, Map.of(), SLOW_TIMEOUT);
    return read(response, DryRun.class, "plan " + table);
  }

  /** URL-encodes a path segment or a query value. */
  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** The path of one of the plugin's endpoints for a table. */
  static String mirrorPath(String table, String endpoint) {
    // Such a name would lead to another path, and look like a missing plugin.
    if (table.matches("\\.{0,2}")) {
      throw new Refusal("That is no table's name. Give the name that it has in Pinot.");
    }
    return "/lakesync/tables/" + encode(table) + "/" + endpoint;
  }

  /**
   * Gets and parses the response of one of the plugin's endpoints, or throws its error as a
   * refusal.
   */
  <T extends Record> T ask(String path, Class<T> type, String action) {
    return read(get(path), type, action);
  }

  /** Parses a response of one of the plugin's endpoints, or throws its error as a refusal. */
  <T extends Record> T read(ControllerResponse response, Class<T> type, String action) {
    if (!response.succeeded() && response.body().has("message")) {
      throw new Refusal(response.body().path("message").asText());
    }
    String requiredField = type.getRecordComponents()[0].getName();
    if (response.notFound() || (response.succeeded() && !response.body().has(requiredField))) {
      throw new Refusal(pluginMissing());
    }
    return CliJson.MAPPER.convertValue(require(response, action), type);
  }

  ControllerResponse get(String path) {
    return http.send("GET", path, null, Map.of(), quickTimeout);
  }

  ControllerResponse post(String path, JsonNode body) {
    return http.send("POST", path, body, Map.of(), SLOW_TIMEOUT);
  }

  /** Sends a request about a table, with the header in which Pinot takes the table's database. */
  ControllerResponse sendAbout(String table, String method, String path, @Nullable JsonNode body) {
    Duration timeout = method.equals("GET") ? quickTimeout : SLOW_TIMEOUT;
    Map<String, String> headers =
        databaseOf(table).map(name -> Map.of("database", name)).orElse(Map.of());
    return http.send(method, path, body, headers, timeout);
  }

  ControllerResponse delete(String path) {
    return http.send("DELETE", path, null, Map.of(), SLOW_TIMEOUT);
  }

  /**
   * Returns the body of a successful response, or throws a refusal that names the failed action.
   */
  JsonNode require(ControllerResponse response, String action) {
    if (!response.succeeded()) {
      throw new Refusal(
          "The controller at %s did not %s: %s.".formatted(url, action, response.error()));
    }
    return response.body();
  }

  /** The offline table configs in this table's database. The user must be allowed to read all. */
  public List<JsonNode> offlineConfigsInDatabaseOf(String table) {
    return tablesInDatabaseOf(table).stream()
        .map(name -> get("/tables/" + encode(name)).body().path("OFFLINE"))
        .filter(JsonNode::isObject)
        .toList();
  }

  /** Lists the tables in the same database as this one. */
  List<String> tablesInDatabaseOf(String table) {
    return tableNames(sendAbout(table, "GET", "/tables", null));
  }

  static Optional<String> databaseOf(String name) {
    return name.contains(".")
        ? Optional.of(name.substring(0, name.indexOf('.')))
        : Optional.empty();
  }

  /**
   * The message for a missing plugin. Throws a refusal instead if the server is not a Pinot
   * controller.
   */
  String pluginMissing() {
    tableNames(get("/tables"));
    return ("The LakeSync plugin is not installed on the controller at %s, or is too old. Put"
            + " pinot-lakesync.jar in the plugins folder of every controller and minion, and"
            + " restart them.")
        .formatted(url);
  }

  private List<String> tableNames(ControllerResponse response) {
    JsonNode names = response.body().path("tables");
    if (response.status() >= 500) {
      require(response, "list its tables");
    }
    if (!names.isArray()) {
      throw new Refusal(
          url + " is not a Pinot controller. Give the address of Pinot's web console.");
    }
    return names.valueStream().map(JsonNode::asText).toList();
  }

  /** The address of the status page. */
  public String statusPage() {
    return url + "/lakesync.html";
  }

  @Override
  public String toString() {
    return url;
  }
}
