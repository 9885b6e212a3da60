package io.lakesync.executor.task;

import io.lakesync.core.Refusal;
import io.lakesync.pinot.adapter.PinotAdapter;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Objects;
import org.apache.pinot.minion.MinionContext;
import org.apache.pinot.spi.auth.AuthProvider;

/**
 * The HTTP client for calls to controllers and servers, with the minion's TLS settings and
 * credentials.
 */
final class MinionHttpClient {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(15);

  /** Shared by all tasks: before Java 21, a client's threads live until it is garbage-collected. */
  static final HttpClient CLIENT = client();

  private MinionHttpClient() {}

  /** Adds the minion's credentials, if it has any. */
  static HttpRequest.Builder authorized(HttpRequest.Builder request) {
    AuthProvider auth = MinionContext.getInstance().getTaskAuthProvider();
    if (auth != null && auth.getRequestHeaders() != null) {
      try {
        auth.getRequestHeaders().forEach((name, value) -> request.header(name, value.toString()));
      } catch (IllegalArgumentException quotesTheToken) {
        throw new Refusal(
            "The minion's task.auth.token is no HTTP header. Give it as one line of ASCII.");
      }
    }
    return request;
  }

  private static HttpClient client() {
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .connectTimeout(CONNECT_TIMEOUT)
        .sslContext(
            Objects.requireNonNullElseGet(
                MinionContext.getInstance().getSSLContext(), PinotAdapter.current()::sslContext))
        .build();
  }
}
