package io.lakesync.cli.pinot;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * A controller's HTTP response.
 *
 * @param body a missing node if it was not JSON
 */
record ControllerResponse(int status, JsonNode body) {
  boolean succeeded() {
    return status / 100 == 2;
  }

  boolean notFound() {
    return status == 404;
  }

  /** The first line of Pinot's or the plugin's error, which leaves out any stack trace. */
  String error() {
    String text = body.path("error").asText(body.path("message").asText(""));
    return text.lines().findFirst().orElse("HTTP status " + status).replaceAll("\\.$", "");
  }
}
