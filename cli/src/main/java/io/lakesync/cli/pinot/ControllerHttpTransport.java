package io.lakesync.cli.pinot;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.lakesync.core.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Semaphore;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Sends JSON requests to a controller within time limits, and turns I/O failures into refusals. */
final class ControllerHttpTransport {
  private static final int CONNECT_MILLIS = 10_000;
  private static final int REQUESTS_AT_ONCE = 16;

  private final String url;
  private final ControllerLoginAndTls credentials;
  private final Duration quickTimeout;
  private final FrozenControllerWatchdog watchdog;

  /** A controller has few request threads. Fair, so that each of many mirrors gets its turn. */
  private final Semaphore turns = new Semaphore(REQUESTS_AT_ONCE, /* fair= */ true);

  ControllerHttpTransport(String url, ControllerLoginAndTls credentials, Duration quickTimeout) {
    this.url = url;
    this.credentials = credentials;
    this.quickTimeout = quickTimeout;
    this.watchdog = new FrozenControllerWatchdog(url, quickTimeout, this::probe);
  }

  /**
   * Waits for its turn first. The timeout is for the response to begin. The body is ready by then,
   * so it gets the quick timeout.
   */
  ControllerResponse send(
      String method,
      String path,
      @Nullable JsonNode body,
      Map<String, String> headers,
      Duration timeout) {
    try {
      turns.acquire();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal("Stopped before a request to the controller at " + url + ".", e);
    }
    try {
      return sendOutOfTurn(method, path, body, headers, timeout);
    } finally {
      turns.release();
    }
  }

  /** Like {@link #send}, for a request that holds none of the controller's threads as it waits. */
  ControllerResponse sendOutOfTurn(
      String method,
      String path,
      @Nullable JsonNode body,
      Map<String, String> headers,
      Duration timeout) {
    HttpURLConnection request = watchdog.await(timeout, () -> begin(method, path, body, headers));
    return watchdog.await(quickTimeout, () -> read(request));
  }

  /** Checks that the controller responds at all. Like real requests, this one needs ZooKeeper. */
  private void probe() {
    read(begin("GET", "/tables", null, Map.of()));
  }

  // Not HttpClient, whose start and shutdown would add half a second to every command.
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
      credentials.applyTo(request);
      if (body != null) {
        request.setRequestProperty("Content-Type", "application/json");
        request.setDoOutput(true);
        try (OutputStream out = request.getOutputStream()) {
          CliJson.MAPPER.writeValue(out, body);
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
              .formatted(url, status, credentials.remedy()));
    }
    try (InputStream in = status < 400 ? request.getInputStream() : request.getErrorStream()) {
      return new ControllerResponse(
          status, in == null ? MissingNode.getInstance() : CliJson.MAPPER.readTree(in));
    } catch (JacksonException notJson) {
      return new ControllerResponse(status, MissingNode.getInstance());
    }
  }
}
