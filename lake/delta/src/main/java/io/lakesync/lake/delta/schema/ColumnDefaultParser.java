package io.lakesync.lake.delta.schema;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.common.ReadRefusedException;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses a column's {@code EXISTS_DEFAULT}: the SQL literal that Spark uses as the column's value
 * in files that lack the column. Spark's reader fails on a binary or nested default, so those are
 * refused here too.
 */
public final class ColumnDefaultParser {
  private static final Pattern NULL = sql("NULL|CAST\\(\\s*NULL\\s+AS\\s.*\\)");
  private static final Pattern BOOLEAN = sql("TRUE|FALSE");
  private static final Pattern NUMBER =
      sql("([+-]?(?:\\d+\\.?\\d*|\\.\\d+)(?:E[+-]?\\d+)?)(BD|[YSLDF])?");
  private static final Pattern WHOLE_NUMBER = sql("0|-?[1-9]\\d*");
  private static final Pattern FLOAT_CAST = sql("CAST\\('([^']*)' AS (FLOAT|DOUBLE)\\)");
  private static final Pattern TIME = sql("(?:DATE|TIMESTAMP(?:_NTZ|_LTZ)?)\\s*'([^']*)'");
  private static final Pattern TEXT = sql("(['\"])((?:\\\\.|\\1\\1|(?!\\1)[^\\\\])*+)\\1");
  private static final String ESCAPE = "\\\\(u\\p{XDigit}{4}|U\\p{XDigit}{8}|[01][0-7]{2}|.)";

  private ColumnDefaultParser() {}

  /** The SQL of a field's default. Empty if the field has no default, or if the default is null. */
  static Optional<String> of(JsonNode field) {
    return Optional.ofNullable(field.path("metadata").path("EXISTS_DEFAULT").textValue())
        .map(String::strip)
        .filter(sql -> !NULL.matcher(sql).matches());
  }

  public static @Nullable Object parse(Field column, String sql) {
    Kind kind = column.type().kind();
    try {
      if (kind != Kind.BINARY && !column.type().nested()) {
        return value(column, sql);
      }
    } catch (ReadRefusedException | IllegalArgumentException notOfTheType) {
      throw unreadable(column, sql);
    }
    throw unreadable(column, sql);
  }

  /** Spark casts the literal to the column's type, in the same way as a partition value. */
  private static @Nullable Object value(Field column, String sql) {
    Kind kind = column.type().kind();
    boolean isTime = kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_NTZ;
    Matcher text = TEXT.matcher(sql);
    Matcher time = TIME.matcher(sql);
    Matcher number = NUMBER.matcher(sql);
    Matcher fraction = FLOAT_CAST.matcher(sql);
    if (text.matches()) {
      return PartitionValueParser.parse(column, unescaped(text.group(2), text.group(1)));
    }
    if (isTime && time.matches()) {
      return PartitionValueParser.parse(column, time.group(1));
    }
    if (kind == Kind.BOOLEAN && BOOLEAN.matcher(sql).matches()) {
      return Boolean.valueOf(sql);
    }
    if (number.matches()) {
      return number(column, number.group(1), "F".equalsIgnoreCase(number.group(2)));
    }
    if (fraction.matches()) {
      return number(column, fraction.group(1), fraction.group(2).equalsIgnoreCase("FLOAT"));
    }
    throw new IllegalArgumentException(sql);
  }

  /** When a float column is widened to a double, its default keeps the float's exact value. */
  private static @Nullable Object number(Field column, String digits, boolean isFloat) {
    Kind kind = column.type().kind();
    if (kind == Kind.STRING && (isFloat || !WHOLE_NUMBER.matcher(digits).matches())) {
      throw new IllegalArgumentException(digits);
    }
    boolean widened = isFloat && kind == Kind.DOUBLE;
    Object value =
        PartitionValueParser.parse(
            widened ? Field.of(column.name(), Type.of(Kind.FLOAT)) : column, digits);
    return widened && value instanceof Float narrow ? (Object) narrow.doubleValue() : value;
  }

  private static String unescaped(String text, String quote) {
    return Pattern.compile(ESCAPE + "|" + quote + quote, Pattern.DOTALL)
        .matcher(text)
        .replaceAll(
            match -> Matcher.quoteReplacement(match.group(1) == null ? quote : escaped(match)));
  }

  private static String escaped(MatchResult escape) {
    String code = escape.group(1);
    if (code.length() > 2) {
      return Character.toString(
          code.length() == 3 ? Integer.parseInt(code, 8) : Integer.parseInt(code.substring(1), 16));
    }
    return switch (code) {
      case "0" -> "\0";
      case "b" -> "\b";
      case "n" -> "\n";
      case "r" -> "\r";
      case "t" -> "\t";
      case "Z" -> Character.toString(0x1a);
      case "%", "_" -> escape.group();
      default -> code;
    };
  }

  private static Pattern sql(String pattern) {
    return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  }

  private static ReadRefusedException unreadable(Field column, String sql) {
    return ReadRefusedException.ofColumn(
        column.name(),
        "is missing from a data file, and its default %s is no literal that can be read as %s. Rewrite the table's files, or leave the column out of the Pinot schema."
            .formatted(sql, column.type()));
  }
}
