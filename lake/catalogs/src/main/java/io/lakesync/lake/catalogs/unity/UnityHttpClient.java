package io.lakesync.lake.catalogs.unity;

import io.lakesync.lake.common.ReadRefusedException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/**
 * Sends a request to Unity Catalog or its token server, and repeats it after a passing fault. It
 * follows no redirect, so a token goes only to the address in the settings.
 */
final class UnityHttpClient {
  private static final int ATTEMPTS = 3;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
  private static final Set<Integer> PASSING_STATUSES = Set.of(429, 500, 502, 503, 504);
  private static final int MAX_RESPONSE_MEGABYTES = 32;

  /** Databricks asks every client to name itself. */
  private static final String USER_AGENT = "Pinot-LakeSync/0.1";

  /** Shared, since a client keeps threads and cannot be closed. It holds no credentials. */
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .followRedirects(HttpClient.Redirect.NEVER)
          .build();

  private final Duration attemptLimit;

  /**
   * A silent attempt gets half the caller's time, so that a dead connection leaves time for one
   * more.
   */
  UnityHttpClient(Duration limit) {
    attemptLimit = limit.dividedBy(2);
  }

  UnityResponse send(HttpRequest.Builder builder) {
    HttpRequest request = builder.header("User-Agent", USER_AGENT).timeout(attemptLimit).build();
    try {
      for (int attempt = 1; ; attempt++) {
        Optional<UnityResponse> response = attempt(request, attempt == ATTEMPTS);
        if (response.isPresent()) {
          return response.get();
        }
        Thread.sleep(FIRST_PAUSE.toMillis() * attempt * attempt);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ReadRefusedException("the wait for the catalog was stopped. The next run retries.");
    }
  }

  /** Empty if another attempt should follow. */
  private static Optional<UnityResponse> attempt(HttpRequest request, boolean last)
      throws InterruptedException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try {
      int status =
          CLIENT
              .send(request, BodyHandlers.ofByteArrayConsumer(b -> b.ifPresent(c -> add(c, body))))
              .statusCode();
      return last || !PASSING_STATUSES.contains(status)
          ? Optional.of(UnityResponse.parse(status, body.toByteArray()))
          : Optional.empty();
    } catch (IOException e) {
      if (e.getCause() instanceof ReadRefusedException tooLong) {
        throw tooLong;
      }
      if (last) {
        // The exception's text may quote the response.
        throw new ReadRefusedException(
            "the catalog or its token server does not answer (%s). Check catalog.uri, the certificates and the network."
                .formatted(e.getClass().getSimpleName()));
      }
      return Optional.empty();
    }
  }

  private static void add(byte[] chunk, ByteArrayOutputStream body) {
    if (body.size() + chunk.length > MAX_RESPONSE_MEGABYTES << 20) {
      throw UnityResponse.unexpected("over " + MAX_RESPONSE_MEGABYTES + " MB");
    }
    body.writeBytes(chunk);
  }
}
