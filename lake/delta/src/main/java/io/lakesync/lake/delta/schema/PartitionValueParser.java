package io.lakesync.lake.delta.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.IntervalLiteral;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.common.TimestampAndDecimalConversions;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses the text of a partition value in the log, as Spark does in a UTC session. */
public final class PartitionValueParser {
  private static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";
  private static final Pattern DATE_TIME =
      Pattern.compile(
          "(?<year>[+-]?\\d{4,7})-(?<month>\\d\\d?)-(?<day>\\d\\d?)"
              + "(?:[ T](?<time>\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?) ?(?<zone>\\S+)?)?");

  private PartitionValueParser() {}

  /** Whether the empty text is a real value of this column. In other columns it means null. */
  public static boolean canBeEmpty(Field column) {
    return column.type().kind() == Type.Kind.STRING || column.type().kind() == Type.Kind.BINARY;
  }

  public static @Nullable Object parse(Field column, @Nullable String text) {
    if (text == null) {
      return null;
    }
    Type type = column.type();
    try {
      return switch (type.kind()) {
        case STRING -> text;
        case BINARY -> text.getBytes(UTF_8);
        default -> text.isEmpty() || text.equals(HIVE_NULL) ? null : typed(type, text.strip());
      };
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw new ReadRefusedException(
          "the partition value \"%s\" of column \"%s\" is not a valid %s. Rewrite that partition."
              .formatted(text, column.name(), type));
    }
  }

  private static Object typed(Type type, String text) {
    return switch (type.kind()) {
      case BOOLEAN -> parseBoolean(text);
      case BYTE -> (int) Byte.parseByte(text);
      case SHORT -> (int) Short.parseShort(text);
      case INT -> Integer.parseInt(text);
      case LONG -> Long.parseLong(text);
      case FLOAT -> Float.parseFloat(inJavaSpelling(text));
      case DOUBLE -> Double.parseDouble(inJavaSpelling(text));
      case DECIMAL -> TimestampAndDecimalConversions.decimal(text, type);
      case YEAR_MONTH_INTERVAL -> Math.toIntExact(IntervalLiteral.parse(text, type));
      case DAY_TIME_INTERVAL -> IntervalLiteral.parse(text, type);
      case TIME -> LocalTime.parse(text).truncatedTo(ChronoUnit.MICROS);
      case DATE -> date(matchDateTime(text));
      case TIMESTAMP -> instant(matchDateTime(text), true);
      case TIMESTAMP_NTZ -> instant(matchDateTime(text), false);
      default -> throw new IllegalArgumentException(text);
    };
  }

  private static boolean parseBoolean(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1" -> true;
      case "false", "f", "no", "n", "0" -> false;
      default -> throw new IllegalArgumentException(text);
    };
  }

  private static String inJavaSpelling(String number) {
    return switch (number.toLowerCase(Locale.ROOT)) {
      case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
      case "-inf", "-infinity" -> "-Infinity";
      case "nan" -> "NaN";
      default -> number;
    };
  }

  private static Matcher matchDateTime(String text) {
    Matcher moment = DATE_TIME.matcher(text);
    if (!moment.matches()) {
      throw new IllegalArgumentException(text);
    }
    return moment;
  }

  private static LocalDate date(Matcher moment) {
    return LocalDate.of(
        Integer.parseInt(moment.group("year")),
        Integer.parseInt(moment.group("month")),
        Integer.parseInt(moment.group("day")));
  }

  private static Instant instant(Matcher moment, boolean zoned) {
    String time = moment.group("time");
    String zone = moment.group("zone");
    ZoneId given = zone == null ? ZoneOffset.UTC : ZoneId.of(zone, ZoneId.SHORT_IDS);
    return date(moment)
        .atTime(time == null ? LocalTime.MIDNIGHT : LocalTime.parse(time))
        .truncatedTo(ChronoUnit.MICROS)
        .atZone(zoned ? given : ZoneOffset.UTC)
        .toInstant();
  }
}
