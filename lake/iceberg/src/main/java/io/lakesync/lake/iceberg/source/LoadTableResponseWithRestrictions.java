package io.lakesync.lake.iceberg.source;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import org.apache.iceberg.rest.RESTResponse;
import org.apache.iceberg.rest.responses.LoadTableResponse;
import org.apache.iceberg.rest.responses.LoadTableResponseParser;

/**
 * A REST catalog's response to loading a table, kept as JSON. Iceberg's parser drops the fields
 * that it does not know, such as read restrictions.
 */
final class LoadTableResponseWithRestrictions implements RESTResponse {
  private final JsonNode json;

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  LoadTableResponseWithRestrictions(JsonNode json) {
    this.json = json;
  }

  /**
   * Whether the catalog requires the reader to hide any rows or values. An unknown kind of
   * restriction counts as one.
   */
  boolean restrictsReads() {
    JsonNode restrictions = json.path("read-restrictions");
    if (!restrictions.isObject()) {
      return !isEmpty(restrictions);
    }
    return restrictions.properties().stream()
        .anyMatch(
            rule -> !isEmpty(rule.getValue()) && !keepsEveryRow(rule.getKey(), rule.getValue()));
  }

  LoadTableResponse parsed() {
    return LoadTableResponseParser.fromJson(json);
  }

  /** Does nothing, since {@link #parsed} validates the response. */
  @Override
  public void validate() {}

  private static boolean isEmpty(JsonNode node) {
    return node.isMissingNode() || node.isNull() || (node.isContainerNode() && node.isEmpty());
  }

  private static boolean keepsEveryRow(String kind, JsonNode rule) {
    return kind.equals("required-row-filter")
        && (rule.equals(BooleanNode.TRUE) || rule.path("type").asText().equals("true"));
  }
}
