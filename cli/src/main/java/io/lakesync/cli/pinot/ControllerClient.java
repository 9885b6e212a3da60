package io.lakesync.cli.pinot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.lakesync.core.Refusal;
import io.lakesync.core.wire.status.DryRun;
import io.lakesync.core.wire.status.MirrorHealth;
import io.lakesync.core.wire.status.MirrorStatus;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** A controller's address, and JSON requests to it. */
public final class ControllerClient {
  // A newer plugin may say more than this command knows.
  static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?i)(?:(https?)://)?((?:[\\w.-]+|\\[[0-9a-f:.]+])(?::(\\d{1,5}))?(?:/[\\w.~-]+)*)/*(?:#.*)?");
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)http://(localhost|127\\.0\\.0\\.1|\\[::1])([:/].*)?");
  // JSON allows these as they are, and a terminal obeys some of them.
  private static final Pattern UNESCAPED_CONTROL = Pattern.compile("[\\x7f-\\x9f]");
  private static final int CONNECT_MILLIS = 10_000;
  private static final Duration QUICK_LIMIT = Duration.ofSeconds(30);
  // A plan lists every file, and a trigger returns only after the runs of other tables are planned.
  private static final Duration SLOW_LIMIT = Duration.ofMinutes(10);

  private final String url;
  private final boolean schemeTyped;
  private final ControllerCredentials login;
  private final Duration quickLimit;
  private final FrozenControllerWatchdog watchdog;

  private ControllerClient(
      String url, boolean schemeTyped, ControllerCredentials login, Duration quickLimit) {
    this.url = url;
    this.schemeTyped = schemeTyped;
    this.login = login;
    this.quickLimit = quickLimit;
    this.watchdog = new FrozenControllerWatchdog(url, quickLimit, this::probe);
  }

  /** Takes the address as people type it, or paste it from the console. */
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
        ControllerCredentials.ANONYMOUS,
        QUICK_LIMIT);
  }

  /** Never guesses its way into sending credentials in the clear. */
  public ControllerClient with(ControllerCredentials other) {
    if (!schemeTyped && other.hasTrustStore()) {
      return new ControllerClient(url.replaceFirst("http", "https"), true, other, quickLimit);
    }
    if (!schemeTyped && other.hasCredentials() && !LOOPBACK.matcher(url).matches()) {
      throw new Refusal(
          "With credentials, start --controller with https://, or with http:// to send them"
              + " unencrypted.");
    }
    return new ControllerClient(url, schemeTyped, other, quickLimit);
  }

  /** With another limit for the requests that need no work. */
  ControllerClient answeringWithin(Duration limit) {
    return new ControllerClient(url, schemeTyped, login, limit);
  }

  /** Runs a query, and returns its {@code resultTable}. */
  public JsonNode query(String sql) {
    JsonNode body = require(post("/sql", JSON.createObjectNode().put("sql", sql)), "run a query");
    if (!body.path("exceptions").isEmpty()) {
      ControllerResponse failure = new ControllerResponse(200, body.path("exceptions").path(0));
      throw new Refusal("Pinot could not answer " + sql + ": " + failure.error() + ".");
    }
    return body.path("resultTable");
  }

  MirrorStatus status(String table) {
    return ask(mirrorPath(table, "status"), MirrorStatus.class, "give the status of " + table);
  }

  MirrorHealth health(String table, int waitSeconds) {
    String path = mirrorPath(table, "health?waitSeconds=" + waitSeconds);
    ControllerResponse answer =
        send("GET", path, null, Map.of(), quickLimit.plusSeconds(waitSeconds));
    return read(answer, MirrorHealth.class, "give the status of " + table);
  }

  DryRun plan(String table) {
    ControllerResponse answer = send("GET", mirrorPath(table, "plan"), null, Map.of(), SLOW_LIMIT);
    return read(answer, DryRun.class, "plan " + table);
  }

  /** Text as one path segment or query value. */
  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** One of the plugin's endpoints for a table. */
  static String mirrorPath(String table, String endpoint) {
    // Such a name would lead to another path, and look like a missing plugin.
    if (table.matches("\\.{0,2}")) {
      throw new Refusal("That is no table's name. Give the name that it has in Pinot.");
    }
    return "/lakesync/tables/" + encode(table) + "/" + endpoint;
  }

  /** What {@code --json} prints. */
  public static String pretty(Object result) {
    return UNESCAPED_CONTROL
        .matcher(JSON.<JsonNode>valueToTree(result).toPrettyString())
        .replaceAll(control -> "\\\\u%04X".formatted((int) control.group().charAt(0)));
  }

  /** The answer of one of the plugin's endpoints, or else its refusal. */
  <T extends Record> T ask(String path, Class<T> type, String action) {
    return read(get(path), type, action);
  }

  /** As above, for an answer at hand. */
  <T extends Record> T read(ControllerResponse answer, Class<T> type, String action) {
    if (!answer.succeeded() && answer.body().has("message")) {
      throw new Refusal(answer.body().path("message").asText());
    }
    String telltale = type.getRecordComponents()[0].getName();
    if (answer.notFound() || (answer.succeeded() && !answer.body().has(telltale))) {
      throw new Refusal(new PinotTableCreator(this).pluginMissing());
    }
    return JSON.convertValue(require(answer, action), type);
  }

  ControllerResponse get(String path) {
    return send("GET", path, null, Map.of(), quickLimit);
  }

  /** Lists the tables of a database, which Pinot takes in a header. */
  ControllerResponse tablesOf(String database) {
    return send("GET", "/tables", null, Map.of("database", database), quickLimit);
  }

  ControllerResponse post(String path, JsonNode body) {
    return send("POST", path, body, Map.of(), SLOW_LIMIT);
  }

  ControllerResponse delete(String path) {
    return send("DELETE", path, null, Map.of(), SLOW_LIMIT);
  }

  /** The answer's body, or else a refusal that says what the controller did not do. */
  JsonNode require(ControllerResponse answer, String action) {
    if (!answer.succeeded()) {
      throw new Refusal(
          "The controller at %s did not %s: %s.".formatted(url, action, answer.error()));
    }
    return answer.body();
  }

  /** The limit is for the answer to begin. Its body is ready by then, and needs no more work. */
  private ControllerResponse send(
      String method,
      String path,
      @Nullable JsonNode body,
      Map<String, String> headers,
      Duration limit) {
    HttpURLConnection request = watchdog.await(limit, () -> begin(method, path, body, headers));
    return watchdog.await(quickLimit, () -> read(request));
  }

  /**
   * This needs ZooKeeper, as real requests do. Any whole answer shows that the controller works.
   */
  private void probe() {
    read(begin("GET", "/tables", null, Map.of()));
  }

  // HttpClient would add half a second to every command, starting and stopping.
  private HttpURLConnection begin(
      String method, String path, @Nullable JsonNode body, Map<String, String> headers) {
    try {
      HttpURLConnection request =
          (HttpURLConnection) URI.create(url + path).toURL().openConnection();
      request.setRequestMethod(method);
      request.setConnectTimeout(CONNECT_MILLIS);
      request.setInstanceFollowRedirects(false);
      request.setRequestProperty("Accept", "application/json");
      headers.forEach(request::setRequestProperty);
      login.applyTo(request);
      if (body != null) {
        request.setRequestProperty("Content-Type", "application/json");
        request.setDoOutput(true);
        try (OutputStream out = request.getOutputStream()) {
          JSON.writeValue(out, body);
        }
      }
      request.getResponseCode();
      return request;
    } catch (SSLException e) {
      throw new Refusal(
          "Cannot set up TLS with the controller at %s: %s. Check that it speaks https under this host name, and give its certificate with --trust-store."
              .formatted(url, e.getMessage()),
          e);
    } catch (IOException e) {
      String cause = e instanceof UnknownHostException ? "Unknown host" : e.getMessage();
      throw new Refusal(
          "Cannot reach the controller at %s: %s. Check the address, and that Pinot is running."
              .formatted(url, cause),
          e);
    }
  }

  private ControllerResponse read(HttpURLConnection request) {
    try {
      return read(request, request.getResponseCode());
    } catch (IOException e) {
      throw new Refusal(
          "The controller at %s broke off its answer: %s. Check that it is running, and try again."
              .formatted(url, e.getMessage()),
          e);
    }
  }

  private ControllerResponse read(HttpURLConnection request, int status) throws IOException {
    if (status == 401 || status == 403) {
      throw new Refusal(
          "The controller at %s denied access (HTTP status %s). %s"
              .formatted(url, status, login.remedy()));
    }
    try (InputStream in = status < 400 ? request.getInputStream() : request.getErrorStream()) {
      return new ControllerResponse(
          status, in == null ? MissingNode.getInstance() : JSON.readTree(in));
    } catch (JacksonException notJson) {
      return new ControllerResponse(status, MissingNode.getInstance());
    }
  }

  @Override
  public String toString() {
    return url;
  }
}
