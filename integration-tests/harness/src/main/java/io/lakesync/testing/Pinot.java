package io.lakesync.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A client of one controller's REST API. It does not know how the cluster was started. */
public record Pinot(String url, HttpClient http, Map<String, String> headers) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public Pinot(String url) {
    this(url, HTTP, Map.of());
  }

  /** A client that also sends this header. */
  public Pinot with(String header, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(header, value);
    return new Pinot(url, http, more);
  }

  /** The controller's answer was not a success. */
  public static final class Rejected extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Rejected(String message) {
      super(message);
    }
  }

  /** Creates a schema and its table. */
  public Mirror create(TableDefinition definition) {
    post("/schemas", definition.schema());
    post("/tables", definition.config());
    return mirror(definition.name());
  }

  /** A table that exists already. */
  public Mirror mirror(String name) {
    return new Mirror(this, name);
  }

  /**
   * A query's rows, with numbers as their text.
   *
   * @throws Rejected unless Pinot reports the answer as complete
   */
  public List<JsonNode> query(String sql) {
    JsonNode answer =
        Json.parseExactly(send("POST", "/sql", Json.object().put("sql", sql).toString()));
    if (!answer.path("exceptions").isEmpty()
        || !answer.path("numServersQueried").equals(answer.path("numServersResponded"))
        || !answer.has("numServersQueried")) {
      throw new Rejected(sql + " got " + answer);
    }
    return answer.path("resultTable").path("rows").valueStream().toList();
  }

  public JsonNode get(String path) {
    return Json.parse(send("GET", path, ""));
  }

  public JsonNode post(String path, Object body) {
    return Json.parse(send("POST", path, body.toString()));
  }

  public JsonNode put(String path, Object body) {
    return Json.parse(send("PUT", path, body.toString()));
  }

  public void delete(String path) {
    send("DELETE", path, "");
  }

  /** The answer as it came, for what is not JSON. */
  public byte[] download(String path) {
    return send(request(path));
  }

  /** Posts a body that is not declared as JSON. */
  public void postBytes(String path, byte[] body) {
    send(
        request(path)
            .header("Content-Type", "application/octet-stream")
            .POST(BodyPublishers.ofByteArray(body)));
  }

  /** Pushes a packed segment, as a batch job would. */
  public void upload(String table, byte[] segment) {
    String boundary = UUID.randomUUID().toString();
    String head =
        "--%s\r\nContent-Disposition: form-data; name=\"segment\"; filename=\"segment.tar.gz\"\r\n\r\n"
            .formatted(boundary);
    String tail = "\r\n--" + boundary + "--\r\n";
    send(
        request("/v2/segments?tableName=" + table)
            .header("Content-Type", "multipart/form-data; boundary=" + boundary)
            .POST(
                BodyPublishers.ofByteArrays(
                    List.of(head.getBytes(UTF_8), segment, tail.getBytes(UTF_8)))));
  }

  private String send(String method, String path, String body) {
    return new String(
        send(
            request(path)
                .header("Accept", "application/json")
                .header("Content-Type", "application/json")
                .method(method, BodyPublishers.ofString(body))),
        UTF_8);
  }

  private HttpRequest.Builder request(String path) {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path));
    headers.forEach(request::header);
    return request.timeout(Duration.ofMinutes(3));
  }

  private byte[] send(HttpRequest.Builder request) {
    HttpResponse<byte[]> response =
        Unchecked.get(() -> http.send(request.build(), BodyHandlers.ofByteArray()));
    if (response.statusCode() / 100 != 2) {
      throw new Rejected(response + ": " + new String(response.body(), UTF_8));
    }
    return response.body();
  }
}
