package io.lakesync.core.filter;

import io.lakesync.core.mirror.paths.SparkDateParser;
import io.lakesync.lake.api.Type.Kind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The common type to which Spark converts two values before it compares them. The constants' names
 * enter slice ids; see {@link PrunableRowCondition}.
 */
enum ComparisonType {
  /** Booleans, text and times of day, and any value that is only tested for null. */
  AS_IS,
  /** CHAR text without its trailing spaces. It is equal exactly when Spark's padded text is. */
  UNPADDED,
  WHOLE,
  DECIMAL,
  FLOAT,
  DOUBLE,
  TIME;

  private static final Set<Kind> UNCONVERTED = EnumSet.of(Kind.STRING, Kind.BOOLEAN, Kind.TIME);
  private static final Set<Kind> INTEGRAL = EnumSet.of(Kind.BYTE, Kind.SHORT, Kind.INT, Kind.LONG);
  private static final Set<Kind> FRACTIONAL = EnumSet.of(Kind.DECIMAL, Kind.FLOAT, Kind.DOUBLE);
  private static final Set<Kind> TEMPORAL =
      EnumSet.of(
          Kind.DATE,
          Kind.TIMESTAMP,
          Kind.TIMESTAMP_NTZ,
          Kind.TIMESTAMP_NANOS,
          Kind.TIMESTAMP_NTZ_NANOS);

  /** The common type of these kinds. Empty if Spark would refuse them, or would lose precision. */
  static Optional<ComparisonType> of(Set<Kind> kinds) {
    if (kinds.size() == 1 && UNCONVERTED.containsAll(kinds)) {
      return Optional.of(AS_IS);
    }
    if (TEMPORAL.containsAll(kinds) || kinds.equals(Set.of(Kind.STRING, Kind.DATE))) {
      return Optional.of(TIME);
    }
    Set<Kind> nonIntegral = EnumSet.copyOf(kinds);
    nonIntegral.removeAll(INTEGRAL);
    if (!FRACTIONAL.containsAll(nonIntegral)) {
      return Optional.empty();
    }
    if (nonIntegral.size() > 1 || nonIntegral.contains(Kind.DOUBLE)) {
      return Optional.of(DOUBLE);
    }
    return Optional.of(
        nonIntegral.isEmpty() ? WHOLE : nonIntegral.contains(Kind.FLOAT) ? FLOAT : DECIMAL);
  }

  /** Converts a value for {@link #compare}. Under TIME, text that is not a date becomes null. */
  @Nullable Object convert(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    // Adding zero makes -0.0 the same as 0.0.
    return switch (this) {
      case AS_IS -> value;
      case UNPADDED -> unpadded((String) value);
      case WHOLE -> ((Number) value).longValue();
      case DECIMAL ->
          value instanceof BigDecimal ? value : BigDecimal.valueOf(((Number) value).longValue());
      case FLOAT -> ((Number) value).floatValue() + 0f;
      case DOUBLE -> ((Number) value).doubleValue() + 0d;
      case TIME ->
          time(value instanceof String text ? SparkDateParser.parse(text).orElse(null) : value);
    };
  }

  /**
   * Orders two converted values as Spark does: text by code point, and NaN equal to itself and
   * above every other number.
   */
  @SuppressWarnings("unchecked") // Values of one comparison type have one comparable class.
  static int compare(Object left, Object right) {
    return left instanceof String text
        ? compareText(text, (String) right)
        : ((Comparable<Object>) left).compareTo(right);
  }

  private static int compareText(String left, String right) {
    for (int i = 0; i < Math.min(left.length(), right.length()); i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return Integer.compare(left.length(), right.length());
  }

  private static String unpadded(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }

  private static @Nullable Object time(@Nullable Object value) {
    return value instanceof LocalDate date ? date.atStartOfDay().toInstant(ZoneOffset.UTC) : value;
  }
}
