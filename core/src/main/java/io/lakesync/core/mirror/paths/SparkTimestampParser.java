package io.lakesync.core.mirror.paths;

import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses text as a timestamp, as leniently as Spark's cast does in a UTC session. Unlike Spark, it
 * takes no time without a date, whose value would depend on the day of reading.
 */
final class SparkTimestampParser {
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "(?<date>[+-]?\\d{4,6}(?:-\\d\\d?(?:-\\d\\d?)?)?)"
              + "(?:(?<=-\\d\\d?-\\d\\d?)[ T](?<hour>\\d\\d?)(?::(?<minute>\\d\\d?)"
              + "(?::(?<second>\\d\\d?+)(?:\\.(?<fraction>\\d{0,6})\\d*+)?(?<zone>.*))?)?)?");
  private static final Pattern ONE_DIGIT_HOUR = Pattern.compile("([+-])(\\d:)");
  private static final int NANO_DIGITS = 9;

  private SparkTimestampParser() {}

  static Optional<ZonedDateTime> parse(String text) {
    Matcher parts = TIMESTAMP.matcher(text.trim());
    if (!parts.matches()) {
      return Optional.empty();
    }
    String fraction = group(parts, "fraction", "") + "0".repeat(NANO_DIGITS);
    String zone = ONE_DIGIT_HOUR.matcher(group(parts, "zone", "").trim()).replaceFirst("$10$2");
    try {
      LocalTime time =
          LocalTime.of(
              Integer.parseInt(group(parts, "hour", "0")),
              Integer.parseInt(group(parts, "minute", "0")),
              Integer.parseInt(group(parts, "second", "0")),
              Integer.parseInt(fraction.substring(0, NANO_DIGITS)));
      ZoneId zoneId = zone.isEmpty() ? ZoneOffset.UTC : ZoneId.of(zone, ZoneId.SHORT_IDS);
      return SparkDateParser.parse(parts.group("date"))
          .map(date -> ZonedDateTime.of(date, time, zoneId));
    } catch (DateTimeException noSuchTimeOrZone) {
      return Optional.empty();
    }
  }

  private static String group(Matcher parts, String name, String absent) {
    return Objects.requireNonNullElse(parts.group(name), absent);
  }
}
