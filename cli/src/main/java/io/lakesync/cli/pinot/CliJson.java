package io.lakesync.cli.pinot;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.List;
import java.util.regex.Pattern;

/** The JSON mapper for requests and responses, and the format of {@code --json} output. */
public final class CliJson {
  // A plugin of another release may return fields that this command does not know, or lack a list.
  static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .withConfigOverride(
              List.class,
              lists -> lists.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
          .build();

  // JSON allows these control characters unescaped, but a terminal interprets some of them.
  private static final Pattern UNESCAPED_CONTROL = Pattern.compile("[\\x7f-\\x9f]");

  private CliJson() {}

  /** Formats a result for {@code --json}. */
  public static String pretty(Object result) {
    return UNESCAPED_CONTROL
        .matcher(MAPPER.<JsonNode>valueToTree(result).toPrettyString())
        .replaceAll(control -> "\\\\u%04X".formatted((int) control.group().charAt(0)));
  }
}
