package io.lakesync.lake.api;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes a variant as Spark's {@code to_json} does in a UTC session. Spark spells times and
 * decimals differently in a variant than in a struct. No JSON library is used, because this module
 * is loaded beside Pinot's own.
 */
final class VariantJsonWriter {
  private static final String ESCAPED = "\"\\\b\f\n\r\t";
  private static final String ESCAPE_LETTERS = "\"\\bfnrt";
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private VariantJsonWriter() {}

  /** Appends a {@link VariantValue#content}. */
  static StringBuilder append(@Nullable Object content, StringBuilder json) {
    if (content instanceof Map<?, ?> members) {
      String separator = "";
      json.append('{');
      for (Map.Entry<?, ?> member : members.entrySet()) {
        appendQuoted((String) member.getKey(), json.append(separator));
        append(member.getValue(), json.append(':'));
        separator = ",";
      }
      return json.append('}');
    }
    if (content instanceof List<?> elements) {
      json.append('[');
      for (int i = 0; i < elements.size(); i++) {
        append(elements.get(i), json.append(i == 0 ? "" : ","));
      }
      return json.append(']');
    }
    if (content instanceof BigDecimal decimal) {
      return json.append(decimal.toPlainString());
    }
    // JSON has no number for NaN or an infinity, so those are quoted.
    boolean finite = content instanceof Number number && Double.isFinite(number.doubleValue());
    return content == null || finite || content instanceof Boolean
        ? json.append(content)
        : appendQuoted(text(content), json);
  }

  private static String text(Object scalar) {
    if (scalar instanceof Instant time) {
      return text(LocalDateTime.ofInstant(time, ZoneOffset.UTC)) + "+00:00";
    }
    if (scalar instanceof LocalDateTime time) {
      return time.toLocalDate() + " " + text(time.toLocalTime());
    }
    if (scalar instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }
    return scalar instanceof byte[] bytes
        ? Base64.getEncoder().encodeToString(bytes)
        : scalar.toString();
  }

  private static StringBuilder appendQuoted(String text, StringBuilder json) {
    json.append('"');
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next >= ' ' && next != '"' && next != '\\') {
        json.append(next);
      } else if (ESCAPED.indexOf(next) >= 0) {
        json.append('\\').append(ESCAPE_LETTERS.charAt(ESCAPED.indexOf(next)));
      } else {
        json.append("\\u").append(HEX.toHexDigits(next));
      }
    }
    return json.append('"');
  }
}
