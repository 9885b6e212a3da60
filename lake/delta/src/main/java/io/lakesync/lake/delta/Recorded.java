package io.lakesync.lake.delta;

import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One column's statistics, as a writer recorded them. Writers cut and round the limits, so those
 * are widened until they surely hold.
 *
 * @param rows those of the file, deleted ones included
 */
record Recorded(
    @Nullable Long rows, @Nullable Object min, @Nullable Object max, @Nullable Long nulls) {
  /** Earlier times are recorded in old calendars, or with a zone's seconds left out. */
  private static final LocalDate SURE_SINCE = LocalDate.of(1973, 1, 1);

  private static final Instant SURE_TIME = SURE_SINCE.atStartOfDay().toInstant(ZoneOffset.UTC);
  private static final String LAST_LETTER = Character.toString(Character.MAX_CODE_POINT);

  /** Older writers end a cut maximum with this, which is below an emoji that it may stand for. */
  private static final Pattern CUT_MARK = Pattern.compile("\\x{FFFD}\\z");

  /** Some writers record a decimal as a double, which keeps this many digits. */
  private static final int DOUBLE_DIGITS = 15;

  /** With a deletion vector, a count of nulls says something only if it is none or all. */
  Bounds bounds(Type type) {
    return new Bounds(
        min == null ? null : floor(min, type),
        max == null ? null : ceiling(max, type),
        nulls == null || nulls != 0,
        nulls == null || !nulls.equals(rows));
  }

  private static @Nullable Object floor(Object min, Type type) {
    return switch (type.kind()) {
      case FLOAT -> ((Float) min).isNaN() ? null : min;
      case DOUBLE -> ((Double) min).isNaN() ? null : (Object) belowAsFloat((Double) min);
      case DECIMAL -> ((BigDecimal) min).subtract(rounding((BigDecimal) min));
      case DATE -> ((LocalDate) min).isBefore(SURE_SINCE) ? null : min;
      case TIMESTAMP, TIMESTAMP_NTZ -> ((Instant) min).isBefore(SURE_TIME) ? null : min;
      case BINARY -> null;
      default -> min;
    };
  }

  /** A string is cut to a prefix and a time to milliseconds, and a float's maximum may omit NaN. */
  private static @Nullable Object ceiling(Object max, Type type) {
    return switch (type.kind()) {
      case STRING -> CUT_MARK.matcher((String) max).replaceFirst("") + LAST_LETTER;
      case DECIMAL -> ((BigDecimal) max).add(rounding((BigDecimal) max));
      case DATE -> ((LocalDate) max).isBefore(SURE_SINCE) ? SURE_SINCE : max;
      case TIMESTAMP, TIMESTAMP_NTZ ->
          ((Instant) max).isBefore(SURE_TIME)
              ? SURE_TIME
              : ((Instant) max).plus(999, ChronoUnit.MICROS);
      case FLOAT, DOUBLE, BINARY -> null;
      default -> max;
    };
  }

  /** The column may have been a float when this was recorded, and 0.1 then meant a float's 0.1. */
  private static double belowAsFloat(double min) {
    return Math.nextDown((float) min);
  }

  private static BigDecimal rounding(BigDecimal value) {
    return value.precision() <= DOUBLE_DIGITS
        ? BigDecimal.ZERO
        : value.abs().movePointLeft(DOUBLE_DIGITS).setScale(value.scale(), RoundingMode.UP);
  }
}
