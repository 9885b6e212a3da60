package io.lakesync.cli.units;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Formats counts, sizes and durations for people. */
public final class QuantityFormatter {
  private static final List<String> SIZES = List.of("KB", "MB", "GB", "TB", "PB", "EB");

  private QuantityFormatter() {}

  public static String count(long number, String thing) {
    return String.format(Locale.ROOT, "%,d %s%s", number, thing, number == 1 ? "" : "s");
  }

  /** In powers of 1,024, as the settings take them. */
  public static String bytes(long bytes) {
    int power = bytes < 1024 ? 0 : (63 - Long.numberOfLeadingZeros(bytes)) / 10;
    return power == 0
        ? bytes + " B"
        : String.format(
            Locale.ROOT, "%.1f %s", (double) bytes / (1L << (10 * power)), SIZES.get(power - 1));
  }

  public static String time(long millis) {
    Duration time = Duration.ofMillis(Math.max(0, millis));
    if (time.toMinutes() < 2) {
      return time.toSeconds() + " s";
    }
    if (time.toHours() < 2) {
      return time.toMinutes() + " min";
    }
    return time.toDays() < 2 ? time.toHours() + " h" : time.toDays() + " days";
  }
}
