package io.lakesync.lake.storage;

import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.client.http.HttpRequest;
import com.google.api.client.http.HttpResponse;
import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.api.client.json.gson.GsonFactory;
import com.google.api.services.storage.Storage;
import com.google.api.services.storage.model.Objects;
import com.google.api.services.storage.model.StorageObject;
import com.google.auth.Retryable;
import com.google.auth.http.HttpCredentialsAdapter;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.s3a.UnknownStoreException;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.util.functional.CallableRaisingIOE;
import org.jspecify.annotations.Nullable;

/**
 * The three requests that reading a GCS bucket needs: describe, list and read. Each has time limits
 * and retries.
 */
final class GcsBucketClient {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(15);
  private static final Duration READ_TIMEOUT = Duration.ofSeconds(30);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
  private static final int RETRIES = 4;
  private static final String FIELDS = "name,size,updated,generation";

  private final String name;
  private final Storage.Objects objects;

  GcsBucketClient(String name, Configuration settings) throws IOException {
    this.name = name;
    HttpCredentialsAdapter signer = new HttpCredentialsAdapter(GcsCredentials.of(settings));
    objects =
        new Storage.Builder(
                new NetHttpTransport(),
                GsonFactory.getDefaultInstance(),
                request -> signer.initialize(withTimeouts(request)))
            .setRootUrl(settings.get("fs.gs.endpoint", Storage.DEFAULT_ROOT_URL))
            .setApplicationName("LakeSync")
            .build()
            .objects();
  }

  StorageObject describe(String key) throws IOException {
    return withRetries(key, () -> objects.get(name, key).setFields(FIELDS).execute());
  }

  /**
   * Lists one page of the objects and folders directly under a prefix, beginning at the name {@code
   * start}.
   */
  Objects list(String prefix, String start, long most, @Nullable String page) throws IOException {
    Storage.Objects.List request =
        objects
            .list(name)
            .setPrefix(prefix)
            .setDelimiter("/")
            .setStartOffset(start.isEmpty() ? null : prefix + start)
            .setMaxResults(most)
            .setPageToken(page)
            .setFields("nextPageToken,prefixes,items(" + FIELDS + ")");
    try {
      return withRetries(prefix, request::execute);
    } catch (FileNotFoundException e) {
      throw new UnknownStoreException("gs://" + name, "No such bucket", e);
    }
  }

  /**
   * Reads a range of the described generation of an object. If the object has been overwritten
   * since, it counts as missing.
   */
  void read(StorageObject object, long start, byte[] into, int offset, int count)
      throws IOException {
    Storage.Objects.Get request =
        objects.get(name, object.getName()).setGeneration(object.getGeneration());
    request.setReturnRawInputStream(true);
    request.getRequestHeaders().setRange("bytes=" + start + "-" + (start + count - 1));
    withRetries(
        object.getName(),
        () -> {
          HttpResponse response = request.executeMedia();
          try (InputStream body = response.getContent()) {
            // A server may ignore the range, and send the whole object.
            IOUtils.skipFully(body, response.getHeaders().getContentRange() == null ? start : 0);
            IOUtils.readFully(body, into, offset, count);
          }
          return count;
        });
  }

  /** Sets time limits, and turns off Google's request log, which would show the token. */
  private static HttpRequest withTimeouts(HttpRequest request) {
    return request
        .setConnectTimeout((int) CONNECT_TIMEOUT.toMillis())
        .setReadTimeout((int) READ_TIMEOUT.toMillis())
        .setLoggingEnabled(false);
  }

  private <T> T withRetries(String key, CallableRaisingIOE<T> call) throws IOException {
    for (int attempt = 0; ; attempt++) {
      try {
        return call.apply();
      } catch (IOException e) {
        if (attempt == RETRIES || !isTransient(e)) {
          throw translated("gs://" + name + "/" + key, e);
        }
        pause(attempt);
      }
    }
  }

  /**
   * Whether a failure may be temporary. A failed token request is not retried here, since it has
   * retries of its own.
   */
  private static boolean isTransient(IOException failure) {
    if (failure instanceof GoogleJsonResponseException answer) {
      int status = answer.getStatusCode();
      return status == 408 || status == 429 || status >= 500;
    }
    return !(failure instanceof Retryable);
  }

  private static IOException translated(String uri, IOException failure) {
    int status = failure instanceof GoogleJsonResponseException answer ? answer.getStatusCode() : 0;
    boolean noToken = failure instanceof Retryable token && !token.isRetryable();
    if (status == 404) {
      return new FileNotFoundException(uri);
    }
    if (status == 401 || status == 403 || noToken) {
      return (IOException) new AccessDeniedException(uri).initCause(failure);
    }
    return failure;
  }

  private static void pause(int attempt) throws InterruptedIOException {
    long longest = FIRST_PAUSE.toMillis() << attempt;
    try {
      Thread.sleep(ThreadLocalRandom.current().nextLong(longest / 2, longest));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted between two requests to GCS");
    }
  }
}
