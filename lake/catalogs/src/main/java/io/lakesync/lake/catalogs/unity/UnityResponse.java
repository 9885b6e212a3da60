package io.lakesync.lake.catalogs.unity;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.lakesync.lake.common.ReadRefusedException;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A response of Unity Catalog, and the errors that it gives. Those show its status and its error
 * code, but never its text, which can quote the request.
 *
 * @param body missing if the response is not JSON
 */
record UnityResponse(int status, JsonNode body) {
  private static final JsonMapper JSON = new JsonMapper();

  static UnityResponse parse(int status, byte[] body) {
    try {
      return new UnityResponse(status, JSON.readTree(body));
    } catch (IOException e) {
      return new UnityResponse(status, MissingNode.getInstance());
    }
  }

  static ReadRefusedException unexpected(String what) {
    return new ReadRefusedException(
        "the catalog answered with %s. Check that catalog.uri is that of a Unity Catalog, and check the service."
            .formatted(what));
  }

  /** Whether the server lacks the API, or does not serve the table through it. */
  boolean isUnsupported() {
    return Set.of(400, 404, 405, 501).contains(status);
  }

  /** The most specific of the places where the APIs put one, or nothing. */
  String errorCode() {
    return Stream.of("/details/0/reason", "/error_code", "/error/type")
        .map(pointer -> body.at(pointer).asText(""))
        .filter(code -> code.matches("[A-Z][A-Z_]{2,80}|[A-Za-z]{1,60}Exception"))
        .findFirst()
        .orElse("");
  }

  /**
   * The body of a success.
   *
   * @param action what was asked, to follow "would not"
   * @param advice what to check if the server rejects this request in particular
   */
  JsonNode bodyOrRefuse(String action, String advice) {
    if (status != 200) {
      throw new ReadRefusedException(
          "the catalog would not %s (%s). %s"
              .formatted(action, (status + " " + errorCode()).strip(), remedy(advice)));
    }
    if (!body.isObject()) {
      throw unexpected("something other than JSON");
    }
    return body;
  }

  /** Omits the body, which may hold credentials. */
  @Override
  public String toString() {
    return "status " + status;
  }

  private String remedy(String advice) {
    if (status == 401) {
      return "Check the token in catalog.tokenFile, which may have expired, or the OAuth client.";
    }
    if (status == 403) {
      return "Check that the principal has USE CATALOG, USE SCHEMA and SELECT. " + advice;
    }
    if (status / 100 == 3) {
      return "LakeSync follows no redirect. Set catalog.uri to the workspace's or the server's own"
          + " address.";
    }
    return status == 429 || status >= 500 ? "If that lasts, check the service." : advice;
  }
}
