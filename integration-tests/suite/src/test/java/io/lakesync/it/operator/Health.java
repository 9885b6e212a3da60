package io.lakesync.it.operator;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.testing.Mirror;
import java.util.Map;
import java.util.stream.Collectors;

/** The health endpoint's answer. */
record Health(JsonNode json) {
  static Health of(Mirror mirror) {
    return new Health(
        mirror.pinot().get("/lakesync/tables/" + mirror.name() + "/health?waitSeconds=120"));
  }

  String state() {
    return json.get("state").asText();
  }

  /** Their messages, by cause. */
  Map<String, String> problems() {
    return byCause("problems");
  }

  Map<String, String> notices() {
    return byCause("notices");
  }

  private Map<String, String> byCause(String field) {
    return json.get(field)
        .valueStream()
        .collect(Collectors.toMap(f -> f.get("cause").asText(), f -> f.get("message").asText()));
  }
}
