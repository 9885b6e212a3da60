package io.lakesync.lake.delta.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Finds the lengths of the CHAR types in a column. Delta's schema calls a CHAR a string, and keeps
 * the declared type in the column's metadata, such as {@code struct<code:char(3),name:string>}.
 */
final class CharLengthParser {
  private static final Pattern QUOTED_NAME = Pattern.compile("`[^`]*`");
  private static final Pattern TEXT_TYPE =
      Pattern.compile(
          "\\b(?:string\\b|varchar\\(\\d+\\)|char\\((\\d{1,9})\\))(?!\\s*:)",
          Pattern.CASE_INSENSITIVE);

  private CharLengthParser() {}

  /**
   * The CHAR length of each string in the field's type, from left to right, with 0 for a string
   * that is not a CHAR. Empty if the type has no CHAR at all.
   */
  static List<Integer> of(JsonNode field) {
    String declared = field.path("metadata").path("__CHAR_VARCHAR_TYPE_STRING").asText();
    List<Integer> lengths =
        TEXT_TYPE
            .matcher(QUOTED_NAME.matcher(declared).replaceAll(""))
            .results()
            .map(type -> type.group(1) == null ? 0 : Integer.parseInt(type.group(1)))
            .toList();
    return lengths.stream().anyMatch(length -> length > 0) ? lengths : List.of();
  }
}
