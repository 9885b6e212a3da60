package io.lakesync.testing;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;

/** JSON as the tests read and write it. */
public final class Json {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private Json() {}

  public static JsonNode parse(String text) {
    return Unchecked.get(() -> MAPPER.readTree(text));
  }

  /** The JSON of maps, lists and scalars. */
  public static JsonNode of(Object value) {
    return MAPPER.valueToTree(value);
  }

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  /** Keeps each number as its text: no numeric node holds both a wide decimal and -0.0. */
  static JsonNode parseExactly(String text) {
    return Unchecked.get(
        () -> {
          try (JsonParser parser = MAPPER.createParser(text)) {
            parser.nextToken();
            return exactly(parser);
          }
        });
  }

  private static JsonNode exactly(JsonParser parser) throws IOException {
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      ObjectNode object = object();
      while (parser.nextValue() != JsonToken.END_OBJECT) {
        object.set(parser.currentName(), exactly(parser));
      }
      return object;
    }
    if (parser.hasToken(JsonToken.START_ARRAY)) {
      ArrayNode array = MAPPER.createArrayNode();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        array.add(exactly(parser));
      }
      return array;
    }
    return parser.hasToken(JsonToken.VALUE_NULL)
        ? MAPPER.nullNode()
        : TextNode.valueOf(parser.getText());
  }
}
