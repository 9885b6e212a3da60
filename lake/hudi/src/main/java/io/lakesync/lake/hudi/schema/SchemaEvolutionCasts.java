package io.lakesync.lake.hudi.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.common.TimestampAndDecimalConversions;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The type changes that Hudi allows for a scalar column, as casts that give the values Spark reads.
 */
public final class SchemaEvolutionCasts {
  private static final Set<Kind> NUMBERS =
      EnumSet.of(Kind.INT, Kind.LONG, Kind.FLOAT, Kind.DOUBLE, Kind.DECIMAL);
  private static final Set<Kind> TIMES = EnumSet.of(Kind.TIMESTAMP, Kind.TIMESTAMP_NTZ);

  private SchemaEvolutionCasts() {}

  /** Whether the stored values can be used without a cast. */
  static boolean needsNoCast(AvroColumn stored, AvroColumn requested) {
    if (TIMES.contains(stored.type().kind()) && TIMES.contains(requested.type().kind())) {
      return stored.inMillis() || !requested.inMillis();
    }
    return stored.type().equals(requested.type());
  }

  /**
   * The cast between two types for which {@link #needsNoCast} is false. Empty if Hudi does not
   * allow the change.
   */
  static Optional<UnaryOperator<Object>> between(AvroColumn stored, AvroColumn requested) {
    Kind from = stored.type().kind();
    Kind to = requested.type().kind();
    if (TIMES.contains(from) && TIMES.contains(to)) {
      // Hudi 0.x labelled milliseconds as microseconds in its files, so the table's unit wins.
      return Optional.of(
          value -> Instant.ofEpochMilli(TimestampAndDecimalConversions.micros((Instant) value)));
    }
    if (from == Kind.LONG && to == Kind.TIMESTAMP_NTZ) {
      ChronoUnit unit = requested.inMillis() ? ChronoUnit.MILLIS : ChronoUnit.MICROS;
      return Optional.of(value -> Instant.EPOCH.plus((Long) value, unit));
    }
    if (from == Kind.BINARY && to == Kind.STRING) {
      return Optional.of(value -> new String((byte[]) value, UTF_8));
    }
    // Cast by way of text, as Spark does: the float 1.1 becomes the double 1.1.
    return allowed(from, to)
        ? Optional.of(value -> parse(value.toString(), requested.type()))
        : Optional.empty();
  }

  /** Parses a scalar of this type. */
  public static Object parse(String text, Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> Boolean.valueOf(text);
      case BYTE, SHORT, INT -> Integer.valueOf(text);
      case LONG -> Long.valueOf(text);
      case FLOAT -> Float.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      case DECIMAL -> TimestampAndDecimalConversions.decimal(text, type);
      case DATE -> LocalDate.parse(text);
      case TIMESTAMP, TIMESTAMP_NTZ ->
          LocalDateTime.parse(text.replace(' ', 'T')).toInstant(ZoneOffset.UTC);
      case STRING -> text;
      case BINARY -> text.getBytes(UTF_8);
      default -> throw new IllegalArgumentException("Not a scalar");
    };
  }

  private static boolean allowed(Kind from, Kind to) {
    return switch (to) {
      case LONG -> from == Kind.INT;
      case FLOAT -> from == Kind.INT || from == Kind.LONG;
      case DOUBLE -> from == Kind.INT || from == Kind.LONG || from == Kind.FLOAT;
      case DECIMAL -> NUMBERS.contains(from) || from == Kind.STRING;
      case STRING -> NUMBERS.contains(from) || from == Kind.DATE;
      case DATE, BINARY -> from == Kind.STRING;
      default -> false;
    };
  }
}
