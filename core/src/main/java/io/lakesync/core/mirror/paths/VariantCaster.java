package io.lakesync.core.mirror.paths;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.VariantValue;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Casts a {@link VariantValue#content} to a static type, as Spark does in a UTC session. A cast
 * that fails gives null.
 */
final class VariantCaster {
  private static final DateTimeFormatter TIMESTAMP_TEXT =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendLiteral(' ')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .toFormatter(Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private VariantCaster() {}

  /**
   * The content as a value of a scalar type.
   *
   * @param exact whether the cast also fails where Spark's would cut or reinterpret the value
   */
  static @Nullable Object cast(Object content, Type type, boolean exact) {
    return switch (type.kind()) {
      case BOOLEAN -> truth(content, exact);
      case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL ->
          VariantNumberCaster.cast(content, type, exact);
      case STRING -> text(content, exact);
      case BINARY ->
          content instanceof String text
              ? text.getBytes(UTF_8)
              : content instanceof byte[] ? content : null;
      case DATE ->
          content instanceof String text
              ? SparkDateParser.parse(text).orElse(null)
              : time(content).map(ZonedDateTime::toLocalDate).orElse(null);
      case TIMESTAMP ->
          content instanceof Number seconds && !exact
              ? VariantNumberCaster.secondsToInstant(seconds)
              : time(content).map(ZonedDateTime::toInstant).orElse(null);
      case TIMESTAMP_NTZ ->
          time(content).map(time -> time.toLocalDateTime().toInstant(ZoneOffset.UTC)).orElse(null);
      default -> null;
    };
  }

  /** What kind of content this is, for a message that must not show the value. */
  static String describe(Object content) {
    if (content instanceof Number) {
      return content instanceof Long ? "an integer" : "a decimal or floating-point number";
    }
    if (content instanceof Map || content instanceof List) {
      return content instanceof Map ? "an object" : "an array";
    }
    if (content instanceof String || content instanceof Boolean) {
      return content instanceof String ? "text" : "a boolean";
    }
    return content instanceof LocalTime || time(content).isPresent()
        ? "a date or time"
        : "a binary value or UUID";
  }

  private static @Nullable Object truth(Object content, boolean exact) {
    if (content instanceof String text) {
      return switch (text.trim().toLowerCase(Locale.ROOT)) {
        case "true" -> true;
        case "false" -> false;
        case "t", "y", "yes", "1" -> exact ? null : Boolean.TRUE;
        case "f", "n", "no", "0" -> exact ? null : Boolean.FALSE;
        default -> null;
      };
    }
    if (content instanceof Number number && !exact) {
      return number.doubleValue() != 0;
    }
    return content instanceof Boolean ? content : null;
  }

  private static @Nullable String text(Object content, boolean exact) {
    if (content instanceof Map || content instanceof List) {
      return new VariantValue(content).toJson();
    }
    if (content instanceof byte[] bytes) {
      String text = new String(bytes, UTF_8);
      return exact && !Arrays.equals(text.getBytes(UTF_8), bytes) ? null : text;
    }
    if (content instanceof BigDecimal decimal) {
      return decimal.stripTrailingZeros().toPlainString();
    }
    if (content instanceof Instant || content instanceof LocalDateTime) {
      return time(content).map(TIMESTAMP_TEXT::format).orElseThrow();
    }
    return content instanceof LocalTime time
        ? DateTimeFormatter.ISO_LOCAL_TIME.format(time)
        : content.toString();
  }

  private static Optional<ZonedDateTime> time(Object content) {
    if (content instanceof String text) {
      return SparkTimestampParser.parse(text);
    }
    if (content instanceof Instant instant) {
      return Optional.of(instant.atZone(ZoneOffset.UTC));
    }
    if (content instanceof LocalDateTime wallClock) {
      return Optional.of(wallClock.atZone(ZoneOffset.UTC));
    }
    return content instanceof LocalDate date
        ? Optional.of(date.atStartOfDay(ZoneOffset.UTC))
        : Optional.empty();
  }
}
