package io.lakesync.executor.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.core.Refusal;
import io.lakesync.executor.verify.SegmentVerifier;
import io.lakesync.pinot.adapter.PinotAdapter;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.io.FileUtils;

/** Downloads servers' copies of a table's segments, one at a time, for verification. */
final class ServerSegmentDownloader implements SegmentVerifier.SegmentFetcher {
  /** Long, because a server packs the segment before it answers. */
  private static final Duration DOWNLOAD_TIMEOUT = Duration.ofMinutes(30);

  private final String table;
  private final Path folder;
  private final boolean tokenNeedsTls;

  /**
   * The servers that did not answer, by address. They are not tried again, as each try could time
   * out.
   */
  private final Map<String, Refusal> unreachable = new HashMap<>();

  ServerSegmentDownloader(String table, Path folder, boolean tokenNeedsTls) {
    this.table = table;
    this.folder = folder;
    this.tokenNeedsTls = tokenNeedsTls;
  }

  @Override
  public Path fetch(String address, String segment) throws Exception {
    Refusal earlier = unreachable.get(address);
    if (earlier != null) {
      throw earlier;
    }
    FileUtils.cleanDirectory(folder.toFile());
    Path archive = folder.resolve("segment.tar.gz");
    HttpRequest.Builder request =
        HttpRequest.newBuilder(
            URI.create(
                "%s/segments/%s/%s"
                    .formatted(
                        address,
                        URLEncoder.encode(table, UTF_8),
                        URLEncoder.encode(segment, UTF_8))));
    // Send no token unless asked: it is valid at the controller, and this server may lack TLS.
    int status = download(request.build(), archive, address);
    if (isDenial(status)) {
      if (tokenNeedsTls && !address.startsWith("https://")) {
        throw new Refusal(
            "The server at %s asks for a login without TLS, and the minion's token also opens a controller that has TLS. Add https to the server's pinot.server.adminapi.access.protocols."
                .formatted(address));
      }
      status = download(MinionHttpClient.authorized(request).build(), archive, address);
    }
    if (isDenial(status)) {
      throw new Refusal(
          "The server denied a minion access. Let the minions' task.auth.token download this"
              + " table's segments from servers.");
    }
    if (status != 200) {
      throw new Refusal(
          "The server answered a minion with %s. If it was moving or reloading the segment, verify again; otherwise its log says why."
              .formatted(status));
    }
    return PinotAdapter.current().unpack(archive, folder.resolve("unpacked"));
  }

  private static boolean isDenial(int status) {
    return status == 401 || status == 403;
  }

  /** Limits the whole download. HttpRequest's own timeout ends once the headers arrive. */
  private int download(HttpRequest request, Path file, String address)
      throws InterruptedException, IOException {
    Files.deleteIfExists(file);
    Future<HttpResponse<Path>> answer =
        MinionHttpClient.CLIENT.sendAsync(request, HttpResponse.BodyHandlers.ofFile(file));
    try {
      return answer.get(DOWNLOAD_TIMEOUT.toSeconds(), TimeUnit.SECONDS).statusCode();
    } catch (ExecutionException | TimeoutException e) {
      Refusal refusal =
          new Refusal(
              "A minion got no segment from %s (%s). Minions must reach the servers' admin port, and under TLS trust their certificates."
                  .formatted(address, Objects.requireNonNullElse(e.getCause(), e)),
              e);
      unreachable.put(address, refusal);
      throw refusal;
    } finally {
      answer.cancel(true);
    }
  }
}
