package io.lakesync.executor.values;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.lake.api.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.data.DateTimeFormatSpec;

/** Converts dates and timestamps to a Pinot column's declared format, flooring to its unit. */
final class DateTimeConverter {
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  private DateTimeConverter() {}

  static Function<Object, Object> converter(Type source, PinotColumn column) {
    Function<Object, Instant> instant =
        source.kind() == Type.Kind.DATE
            ? value -> ((LocalDate) value).atStartOfDay().toInstant(ZoneOffset.UTC)
            : Instant.class::cast;
    if (column.type() == PinotType.TIMESTAMP) {
      return instant.andThen(Instant::toEpochMilli);
    }
    Function<Instant, Object> formatted =
        format(source, new DateTimeFormatSpec(column.timeFormat()));
    return value -> {
      try {
        Object time = formatted.apply(instant.apply(value));
        return switch (column.type()) {
          case INT -> Math.toIntExact(asLong(time));
          case LONG -> asLong(time);
          default -> time.toString();
        };
      } catch (ArithmeticException | NumberFormatException e) {
        throw new Refusal(
            "Pinot column \"%s\" is %s in the format %s, which cannot hold the source's %s. Declare it TIMESTAMP."
                .formatted(column.name(), column.type(), column.timeFormat(), value),
            e);
      }
    };
  }

  /**
   * The same conversion on epoch days, microseconds or nanoseconds. Empty for a format that could
   * refuse a value.
   */
  static Optional<LongUnaryOperator> epochConverter(Type source, PinotColumn column) {
    long sourceMicros = source.kind() == Type.Kind.DATE ? TimeUnit.DAYS.toMicros(1) : 1;
    long columnMicros = TimeUnit.MILLISECONDS.toMicros(1);
    if (column.type() != PinotType.TIMESTAMP) {
      DateTimeFormatSpec format = new DateTimeFormatSpec(column.timeFormat());
      if (column.type() == PinotType.INT && sourceMicros > 1 && countsSingleDays(format)) {
        return Optional.of(day -> Math.toIntExact(day));
      }
      if (column.type() != PinotType.LONG
          || format.getTimeFormat() == DateTimeFieldSpec.TimeFormat.SIMPLE_DATE_FORMAT
          || format.getColumnUnit() == TimeUnit.NANOSECONDS
          || (sourceMicros > 1 && format.getColumnUnit() == TimeUnit.MICROSECONDS)) {
        return Optional.empty();
      }
      columnMicros = format.getColumnUnit().toMicros(format.getColumnSize());
    }
    if (sourceMicros == 1) {
      long micros = columnMicros;
      boolean nanos =
          source.kind() == Type.Kind.TIMESTAMP_NANOS
              || source.kind() == Type.Kind.TIMESTAMP_NTZ_NANOS;
      return Optional.of(
          nanos
              ? time -> Math.floorDiv(Math.floorDiv(time, 1000), micros)
              : time -> Math.floorDiv(time, micros));
    }
    long millis = TimeUnit.MICROSECONDS.toMillis(columnMicros);
    return Optional.of(day -> Math.floorDiv(TimeUnit.DAYS.toMillis(day), millis));
  }

  private static boolean countsSingleDays(DateTimeFormatSpec format) {
    return format.getTimeFormat() == DateTimeFieldSpec.TimeFormat.EPOCH
        && format.getColumnUnit() == TimeUnit.DAYS
        && format.getColumnSize() == 1;
  }

  private static Function<Instant, Object> format(Type source, DateTimeFormatSpec format) {
    if (format.getTimeFormat() == DateTimeFieldSpec.TimeFormat.SIMPLE_DATE_FORMAT) {
      // A date or a zoneless time is a wall-clock reading, which no zone may shift.
      var printer =
          source.kind() == Type.Kind.TIMESTAMP || source.kind() == Type.Kind.TIMESTAMP_NANOS
              ? format.getDateTimeFormatter()
              : format.getDateTimeFormatter().withZoneUTC();
      return time -> printer.print(time.toEpochMilli());
    }
    long unitNanos = format.getColumnUnit().toNanos(1);
    int size = format.getColumnSize();
    return time -> Math.floorDiv(epochUnits(time, unitNanos), size);
  }

  private static long epochUnits(Instant time, long unitNanos) {
    if (unitNanos >= NANOS_PER_SECOND) {
      return Math.floorDiv(time.getEpochSecond(), unitNanos / NANOS_PER_SECOND);
    }
    return Math.addExact(
        Math.multiplyExact(time.getEpochSecond(), NANOS_PER_SECOND / unitNanos),
        time.getNano() / unitNanos);
  }

  private static long asLong(Object time) {
    return time instanceof Long count ? count : Long.parseLong(time.toString());
  }
}
