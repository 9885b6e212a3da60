package io.lakesync.core.filter;

import io.lakesync.core.mirror.paths.SparkDateParser;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A constant in a filter. The value has the Java class that {@link Kind} prescribes. */
record FilterConstant(Kind kind, @Nullable Object value) implements ComparisonOperand {
  static final FilterConstant NULL = new FilterConstant(Kind.UNSUPPORTED, null);

  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendLiteral('T')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .optionalStart()
          .appendOffsetId()
          .optionalEnd()
          .optionalEnd()
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  static FilterConstant exact(BigDecimal number) {
    return number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE
        ? new FilterConstant(Kind.LONG, number.longValue())
        : new FilterConstant(Kind.DECIMAL, number);
  }

  /** Casts text to the other operand's type if that is a date, a time or a float. */
  FilterConstant coercedTo(Kind other) {
    return switch (other) {
      case DATE,
          TIME,
          TIMESTAMP,
          TIMESTAMP_NTZ,
          TIMESTAMP_NANOS,
          TIMESTAMP_NTZ_NANOS,
          FLOAT,
          DOUBLE ->
          kind == Kind.STRING ? as(other) : this;
      default -> this;
    };
  }

  /** Casts to a date, a time, a timestamp, a floating-point number or text. */
  FilterConstant as(Kind wanted) {
    if (value == null || kind == wanted) {
      return this;
    }
    try {
      return new FilterConstant(wanted, cast(value, wanted));
    } catch (DateTimeException | IllegalArgumentException e) {
      throw FilterErrorFactory.of(
          "has '%s' where it needs a %s. Correct it; a time is written '%s23:59:00'.",
          value, Type.of(wanted), wanted == Kind.TIME ? "" : "2024-01-31 ");
    }
  }

  private static Object cast(Object value, Kind wanted) {
    String text = value.toString().strip();
    return switch (wanted) {
      case DATE -> SparkDateParser.parse(text).orElseThrow(IllegalArgumentException::new);
      case TIME -> LocalTime.parse(text).truncatedTo(ChronoUnit.MICROS);
      case TIMESTAMP -> time(text).toInstant().truncatedTo(ChronoUnit.MICROS);
      case TIMESTAMP_NTZ -> wallClock(text).truncatedTo(ChronoUnit.MICROS);
      case TIMESTAMP_NANOS -> time(text).toInstant();
      case TIMESTAMP_NTZ_NANOS -> wallClock(text);
      case FLOAT -> value instanceof Number number ? number.floatValue() : Float.parseFloat(text);
      case DOUBLE ->
          value instanceof Number number ? number.doubleValue() : Double.parseDouble(text);
      default -> LocalDate.parse(text).toString();
    };
  }

  private static OffsetDateTime time(String text) {
    return OffsetDateTime.parse(text.replace(' ', 'T'), TIMESTAMP);
  }

  private static Instant wallClock(String text) {
    return time(text).toLocalDateTime().toInstant(ZoneOffset.UTC);
  }
}
