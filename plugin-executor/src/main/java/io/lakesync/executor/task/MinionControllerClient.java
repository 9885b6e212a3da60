package io.lakesync.executor.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.core.Refusal;
import io.lakesync.core.swap.CommitResult;
import io.lakesync.core.wire.BuildTaskConfig;
import io.lakesync.core.wire.MaskDeletesUpload;
import io.lakesync.pinot.PinotJson;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import javax.net.ssl.SSLException;

/**
 * Uploads a task's segments and masks to the controller and asks it to commit, with the minion's
 * credentials.
 */
final class MinionControllerClient {

  private static final Duration UPLOAD_TIMEOUT = Duration.ofMinutes(10);
  private static final Duration COMMIT_TIMEOUT = Duration.ofMinutes(1);

  private final BuildTaskConfig task;

  MinionControllerClient(BuildTaskConfig task) {
    this.task = task;
  }

  /**
   * Uploads a segment, without retrying: after a failed upload Pinot may still be deleting that
   * name, so the next run uses a new one.
   *
   * @param metadataOnly whether the segment's file is in the deep store already
   * @return false if the swap is no longer open
   */
  boolean upload(String segment, Path archive, boolean metadataOnly)
      throws InterruptedException, FileNotFoundException {
    String boundary = UUID.randomUUID().toString();
    String part =
        "--%s\r\nContent-Disposition: form-data; name=\"%s\"; filename=\"%2$s\"\r\n\r\n"
            .formatted(boundary, segment);
    HttpResponse<String> response =
        send(
            request("/v2/segments?tableType=OFFLINE&allowRefresh=false&tableName=" + table())
                .header("UPLOAD_TYPE", metadataOnly ? "METADATA" : "SEGMENT")
                .timeout(UPLOAD_TIMEOUT)
                .header(BuildTaskConfig.UPLOAD_HEADER, segment)
                .header("Content-Type", "multipart/form-data; boundary=" + boundary)
                .POST(
                    BodyPublishers.concat(
                        BodyPublishers.ofString(part),
                        BodyPublishers.ofFile(archive),
                        BodyPublishers.ofString("\r\n--" + boundary + "--\r\n"))));
    return switch (response.statusCode()) {
      // 409 means that another attempt of this task uploaded the segment first.
      case 200, 409 -> true;
      case 410 -> false;
      default -> throw refused(response);
    };
  }

  /** Returns false if the swap is no longer open. */
  boolean storeRowMap(String segment, Path rowMap)
      throws InterruptedException, FileNotFoundException {
    return postToSwap("/rowMaps/" + segment, BodyPublishers.ofFile(rowMap));
  }

  /** Returns false if the swap is no longer open. */
  boolean stageDimensionSegment(String segment, Path archive)
      throws InterruptedException, FileNotFoundException {
    return postToSwap("/dimensionSegments/" + segment, BodyPublishers.ofFile(archive));
  }

  /** Returns false if the swap is no longer open. */
  boolean makeMasks(List<MaskDeletesUpload> masks) throws InterruptedException {
    return postToSwap("/masks", BodyPublishers.ofString(PinotJson.toJson(masks)));
  }

  CommitResult commit() throws InterruptedException {
    HttpResponse<String> response =
        send(swapRequest("/commit").timeout(COMMIT_TIMEOUT).POST(BodyPublishers.noBody()));
    if (response.statusCode() != 200) {
      throw refused(response);
    }
    return CommitResult.valueOf(response.body());
  }

  private boolean postToSwap(String path, HttpRequest.BodyPublisher body)
      throws InterruptedException {
    HttpResponse<String> response =
        send(
            swapRequest(path)
                .timeout(UPLOAD_TIMEOUT)
                .header("Content-Type", "application/octet-stream")
                .POST(body));
    return switch (response.statusCode()) {
      case 200 -> true;
      case 410 -> false;
      default -> throw refused(response);
    };
  }

  private HttpRequest.Builder swapRequest(String path) {
    return request("/lakesync/tables/" + table() + "/swaps/" + task.swap() + path);
  }

  private String table() {
    return URLEncoder.encode(task.table(), UTF_8);
  }

  private HttpRequest.Builder request(String path) {
    return MinionHttpClient.authorized(
        HttpRequest.newBuilder(URI.create(task.controller() + path)));
  }

  private HttpResponse<String> send(HttpRequest.Builder request) throws InterruptedException {
    try {
      return MinionHttpClient.CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
    } catch (SSLException e) {
      throw new Refusal(
          "A minion has no TLS connection to the controller at %s (%s). Check that pinot.minion.tls.truststore.path trusts its certificate, and that this names controller.vip.host."
              .formatted(task.controller(), e.getMessage()),
          e);
    } catch (IOException e) {
      throw new Refusal(
          "A minion got no answer from the controller at %s (%s). If that lasts, check controller.vip.host and controller.vip.port."
              .formatted(task.controller(), e),
          e);
    }
  }

  private static Refusal refused(HttpResponse<String> response) {
    if (response.body().contains("Storage quota check failed")) {
      return new Refusal(
          "The table's storage quota is too small. It must hold the old segments and the new at"
              + " once: raise quota.storage to over twice the table's size.");
    }
    if (response.statusCode() == 401
        || response.body().contains("Permission is denied")
        || response.body().contains("Access denied")) {
      return new Refusal(
          "The controller denied a minion access. Give every minion a task.auth.token with the"
              + " CREATE permission on this table.");
    }
    return new Refusal(
        "The controller answered a minion with %s: %s. The controller's log says more."
            .formatted(response.statusCode(), response.body().strip()));
  }
}
