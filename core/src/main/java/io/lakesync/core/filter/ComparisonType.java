package io.lakesync.core.filter;

import io.lakesync.lake.api.Type.Kind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The type in which Spark compares two values. */
enum ComparisonType {
  /** Booleans and text, and any value that is only tested for null. */
  AS_IS,
  /** Text without its trailing spaces, which is equal wherever Spark's padded text is. */
  UNPADDED,
  WHOLE,
  DECIMAL,
  FLOAT,
  DOUBLE,
  TIME;

  private static final Set<Kind> WHOLES = EnumSet.of(Kind.BYTE, Kind.SHORT, Kind.INT, Kind.LONG);
  private static final Set<Kind> FRACTIONS = EnumSet.of(Kind.DECIMAL, Kind.FLOAT, Kind.DOUBLE);
  private static final Set<Kind> TIMES = EnumSet.of(Kind.DATE, Kind.TIMESTAMP, Kind.TIMESTAMP_NTZ);

  /** Empty where Spark would refuse, or would cast in a way that loses part of a value. */
  static Optional<ComparisonType> of(Set<Kind> kinds) {
    if (kinds.equals(Set.of(Kind.STRING)) || kinds.equals(Set.of(Kind.BOOLEAN))) {
      return Optional.of(AS_IS);
    }
    if (TIMES.containsAll(kinds) || kinds.equals(Set.of(Kind.STRING, Kind.DATE))) {
      return Optional.of(TIME);
    }
    Set<Kind> wider = EnumSet.copyOf(kinds);
    wider.removeAll(WHOLES);
    if (!FRACTIONS.containsAll(wider)) {
      return Optional.empty();
    }
    if (wider.size() > 1 || wider.contains(Kind.DOUBLE)) {
      return Optional.of(DOUBLE);
    }
    return Optional.of(wider.isEmpty() ? WHOLE : wider.contains(Kind.FLOAT) ? FLOAT : DECIMAL);
  }

  /** The value in a class that {@link #compare} orders. Text that is no date becomes null. */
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

  /** Text orders by code point. NaN equals itself, and is above every other number. */
  @SuppressWarnings("unchecked") // Both are of one domain, and so of one comparable class.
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
