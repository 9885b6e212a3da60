package io.lakesync.core.mirror.paths;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses text as a date, as leniently as Spark's cast does. */
public final class SparkDateParser {
  private static final Pattern DATE =
      Pattern.compile("([+-]?\\d{4,7})(?:-(\\d\\d?)(?:-(\\d\\d?)(?:[ T].*)?)?)?", Pattern.DOTALL);

  private SparkDateParser() {}

  public static Optional<LocalDate> parse(String text) {
    Matcher date = DATE.matcher(text.trim());
    try {
      return date.matches()
          ? Optional.of(LocalDate.of(number(date, 1), number(date, 2), number(date, 3)))
          : Optional.empty();
    } catch (DateTimeException noSuchDay) {
      return Optional.empty();
    }
  }

  private static int number(Matcher date, int group) {
    return date.group(group) == null ? 1 : Integer.parseInt(date.group(group));
  }
}
