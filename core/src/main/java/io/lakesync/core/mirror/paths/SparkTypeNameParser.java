package io.lakesync.core.mirror.paths;

import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses Spark SQL's names for the types that a variant can be cast to. */
public final class SparkTypeNameParser {
  /** The supported types, for an error message. */
  public static final String SUPPORTED =
      "boolean, tinyint, smallint, int, bigint, float, double, decimal(p,s), string, binary, date,"
          + " timestamp and timestamp_ntz";

  private static final int MAX_PRECISION = 38;
  private static final Pattern DECIMAL =
      Pattern.compile("(?:decimal|dec|numeric)(?:\\((\\d\\d?)(?:,(\\d\\d?))?\\))?");

  private SparkTypeNameParser() {}

  public static Optional<Type> parse(String typed) {
    String name = typed.replaceAll("\\s", "").toLowerCase(Locale.ROOT);
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      int precision = Integer.parseInt(Objects.requireNonNullElse(decimal.group(1), "10"));
      int scale = Integer.parseInt(Objects.requireNonNullElse(decimal.group(2), "0"));
      return 0 < precision && precision <= MAX_PRECISION && scale <= precision
          ? Optional.of(Type.decimal(precision, scale))
          : Optional.empty();
    }
    Kind kind =
        switch (name) {
          case "boolean" -> Kind.BOOLEAN;
          case "tinyint", "byte" -> Kind.BYTE;
          case "smallint", "short" -> Kind.SHORT;
          case "int", "integer" -> Kind.INT;
          case "bigint", "long" -> Kind.LONG;
          case "float", "real" -> Kind.FLOAT;
          case "double" -> Kind.DOUBLE;
          case "string" -> Kind.STRING;
          case "binary" -> Kind.BINARY;
          case "date" -> Kind.DATE;
          case "timestamp", "timestamp_ltz" -> Kind.TIMESTAMP;
          case "timestamp_ntz" -> Kind.TIMESTAMP_NTZ;
          case "variant" -> Kind.VARIANT;
          default -> Kind.UNSUPPORTED;
        };
    return kind == Kind.UNSUPPORTED ? Optional.empty() : Optional.of(Type.of(kind));
  }
}
