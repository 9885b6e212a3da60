package io.lakesync.core.mirror.settings;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a time such as {@code 90s}, {@code 1.5 hours} or {@code 1d12h}, or ISO's {@code P1DT12H}.
 */
public final class DurationParser {
  private static final String NUMBER = "(\\d{1,9}(?:\\.\\d{1,9})?)\\s*";

  /** In ISO 8601 an M means months unless a T comes before it, so that is not matched. */
  private static final Pattern TIME =
      Pattern.compile(
          "(?:p(?=t|\\d+d(?:t|$)))?"
              + ("(?:" + NUMBER + "(?:d|days?))?\\s*t?")
              + ("(?:" + NUMBER + "(?:h|hrs?|hours?))?\\s*")
              + ("(?:" + NUMBER + "(?:m|mins?|minutes?))?\\s*")
              + ("(?:" + NUMBER + "(?:s|secs?|seconds?))?"));

  private static final List<ChronoUnit> UNITS =
      List.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES, ChronoUnit.SECONDS);

  private DurationParser() {}

  /** Empty unless the text is such a time. An empty text is zero. */
  public static Optional<Duration> parse(String text) {
    Matcher time = TIME.matcher(text.toLowerCase(Locale.ROOT).replaceAll("\\s+", " "));
    if (!time.matches()) {
      return Optional.empty();
    }
    double millis = 0;
    for (int unit = 0; unit < UNITS.size(); unit++) {
      String amount = time.group(unit + 1);
      if (amount != null) {
        millis += Double.parseDouble(amount) * UNITS.get(unit).getDuration().toMillis();
      }
    }
    return Optional.of(Duration.ofMillis(Math.round(millis)));
  }
}
