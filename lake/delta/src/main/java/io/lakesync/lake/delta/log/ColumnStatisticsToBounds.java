package io.lakesync.lake.delta.log;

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
 * One column's statistics in one data file, as the writer recorded them. Writers truncate and round
 * the minimum and maximum, so {@link #bounds} widens them until they surely hold.
 *
 * @param rows the number of rows in the file, including deleted ones
 */
record ColumnStatisticsToBounds(
    @Nullable Long rows, @Nullable Object min, @Nullable Object max, @Nullable Long nulls) {
  /**
   * Earlier times may have been recorded in the Julian calendar, or without the seconds of a time
   * zone's offset.
   */
  private static final LocalDate FIRST_RELIABLE_DATE = LocalDate.of(1973, 1, 1);

  private static final Instant FIRST_RELIABLE_TIME =
      FIRST_RELIABLE_DATE.atStartOfDay().toInstant(ZoneOffset.UTC);
  private static final String LAST_CODE_POINT = Character.toString(Character.MAX_CODE_POINT);

  /**
   * Older writers end a truncated maximum with U+FFFD, although the text that was cut off may start
   * with a greater character, such as an emoji.
   */
  private static final Pattern TRUNCATION_MARK = Pattern.compile("\\x{FFFD}\\z");

  /** Some writers record a decimal as a double, which preserves only this many digits. */
  private static final int DOUBLE_DIGITS = 15;

  /**
   * The bounds that these statistics prove. A deletion vector may have removed rows, so the null
   * count is used only if it is zero or equals the row count.
   */
  Bounds bounds(Type type) {
    return new Bounds(
        min == null ? null : lowerBound(min, type),
        max == null ? null : upperBound(max, type),
        nulls == null || nulls != 0,
        nulls == null || !nulls.equals(rows));
  }

  private static @Nullable Object lowerBound(Object min, Type type) {
    return switch (type.kind()) {
      case FLOAT -> ((Float) min).isNaN() ? null : min;
      case DOUBLE -> ((Double) min).isNaN() ? null : (Object) belowAsFloat((Double) min);
      case DECIMAL -> ((BigDecimal) min).subtract(rounding((BigDecimal) min));
      case DATE -> ((LocalDate) min).isBefore(FIRST_RELIABLE_DATE) ? null : min;
      case TIMESTAMP, TIMESTAMP_NTZ -> ((Instant) min).isBefore(FIRST_RELIABLE_TIME) ? null : min;
      case BINARY -> null;
      default -> min;
    };
  }

  /**
   * Writers truncate a string to a prefix and a time to milliseconds, and may leave NaN out of a
   * floating-point maximum.
   */
  private static @Nullable Object upperBound(Object max, Type type) {
    return switch (type.kind()) {
      case STRING -> TRUNCATION_MARK.matcher((String) max).replaceFirst("") + LAST_CODE_POINT;
      case DECIMAL -> ((BigDecimal) max).add(rounding((BigDecimal) max));
      case DATE -> ((LocalDate) max).isBefore(FIRST_RELIABLE_DATE) ? FIRST_RELIABLE_DATE : max;
      case TIMESTAMP, TIMESTAMP_NTZ ->
          ((Instant) max).isBefore(FIRST_RELIABLE_TIME)
              ? FIRST_RELIABLE_TIME
              : ((Instant) max).plus(999, ChronoUnit.MICROS);
      case FLOAT, DOUBLE, BINARY -> null;
      default -> max;
    };
  }

  /**
   * Lowers a double's minimum, since the column may have been a float when the minimum was
   * recorded, and the float 0.1 differs from the double 0.1.
   */
  private static double belowAsFloat(double min) {
    return Math.nextDown((float) min);
  }

  private static BigDecimal rounding(BigDecimal value) {
    return value.precision() <= DOUBLE_DIGITS
        ? BigDecimal.ZERO
        : value.abs().movePointLeft(DOUBLE_DIGITS).setScale(value.scale(), RoundingMode.UP);
  }
}
