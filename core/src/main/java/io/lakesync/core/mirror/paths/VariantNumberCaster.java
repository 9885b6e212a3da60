package io.lakesync.core.mirror.paths;

import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The casts of {@link VariantCaster} to and from numbers. A cast that fails gives null. */
final class VariantNumberCaster {
  /** Bounds the work on text such as {@code 1e999999999}. Every double is within it. */
  private static final int MAX_DIGITS = 400;

  private static final int MICRO_DIGITS = 6;
  private static final int NANO_DIGITS = 9;
  private static final Pattern INTEGER = Pattern.compile("[+-]?\\d+");

  private VariantNumberCaster() {}

  static @Nullable Object cast(Object content, Type type, boolean exact) {
    try {
      Number number = number(content, type.kind(), exact);
      if (number == null) {
        return null;
      }
      return switch (type.kind()) {
        case FLOAT -> toFloat(number, exact);
        case DOUBLE -> toDouble(number, exact);
        case DECIMAL -> toDecimal(decimal(number), type, exact);
        default -> toInteger(number, type.kind(), exact);
      };
    } catch (ArithmeticException | NumberFormatException doesNotFit) {
      return null;
    }
  }

  /** Spark takes a number for a count of seconds since 1970. */
  static @Nullable Instant secondsToInstant(Number seconds) {
    try {
      BigInteger micros = decimal(seconds).movePointRight(MICRO_DIGITS).toBigInteger();
      return Instant.EPOCH.plus(micros.longValueExact(), ChronoUnit.MICROS);
    } catch (ArithmeticException | NumberFormatException doesNotFit) {
      return null;
    }
  }

  private static @Nullable Number number(Object content, Kind target, boolean exact) {
    if (content instanceof String text) {
      return parse(text.trim(), target, exact);
    }
    if (content instanceof Boolean truth && !exact) {
      return truth ? 1L : 0L;
    }
    if (content instanceof Instant time && !exact) {
      return BigDecimal.valueOf(time.getEpochSecond())
          .add(BigDecimal.valueOf(isIntegral(target) ? 0 : time.getNano(), NANO_DIGITS));
    }
    return content instanceof Number number ? number : null;
  }

  private static @Nullable Number parse(String text, Kind target, boolean exact) {
    if (text.length() > MAX_DIGITS) {
      return null;
    }
    if (INTEGER.matcher(text).matches()) {
      BigDecimal whole = new BigDecimal(text);
      // Only a floating-point number keeps the sign of "-0".
      return whole.signum() == 0 ? Double.valueOf(text) : (Number) whole;
    }
    if (target == Kind.DECIMAL) {
      BigDecimal decimal = new BigDecimal(text);
      return -MAX_DIGITS <= decimal.scale() && decimal.scale() <= MAX_DIGITS ? decimal : null;
    }
    if (isIntegral(target)) {
      return null;
    }
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      case "nan" -> Double.NaN;
      default -> exact ? parseFraction(text) : Double.valueOf(text);
    };
  }

  /**
   * Takes no "7d" for 7, unlike Java and Spark. As in JSON, only text with an exponent stands for a
   * double, and other text keeps its digits.
   */
  private static @Nullable Number parseFraction(String text) {
    BigDecimal digits = new BigDecimal(text);
    Double value = Double.valueOf(text);
    if (value.isInfinite()) {
      return null;
    }
    return digits.signum() == 0 || text.contains("e") || text.contains("E")
        ? value
        : (Number) digits;
  }

  /** An exact cast needs the same number, or a float that prints as the same digits, like 0.1. */
  private static @Nullable Float toFloat(Number number, boolean exact) {
    float value = number.floatValue();
    if (!exact || !Double.isFinite(number.doubleValue())) {
      return exact && number instanceof BigDecimal ? null : Float.valueOf(value);
    }
    BigDecimal wanted = decimal(number);
    boolean same =
        (isFloatingPoint(number)
                ? value == number.doubleValue()
                : new BigDecimal(value).compareTo(wanted) == 0)
            || (wanted.scale() > 0 && new BigDecimal(Float.toString(value)).compareTo(wanted) == 0);
    return same ? value : null;
  }

  /** A DOUBLE column declares that fractions are rounded, but not that integers are. */
  private static @Nullable Double toDouble(Number number, boolean exact) {
    double value = number.doubleValue();
    if (!exact || isFloatingPoint(number)) {
      return value;
    }
    BigDecimal wanted = decimal(number).stripTrailingZeros();
    return wanted.scale() > 0 || new BigDecimal(value).compareTo(wanted) == 0 ? value : null;
  }

  private static @Nullable BigDecimal toDecimal(BigDecimal number, Type type, boolean exact) {
    if (type.equals(ResolvedFieldPaths.ANY_DECIMAL)) {
      // Equal numbers get one scale, or they would be two entries of a Pinot dictionary.
      return number.setScale(
          Math.max(0, number.stripTrailingZeros().scale()), RoundingMode.UNNECESSARY);
    }
    BigDecimal scaled =
        number.setScale(type.scale(), exact ? RoundingMode.UNNECESSARY : RoundingMode.HALF_UP);
    return scaled.precision() <= type.precision() ? scaled : null;
  }

  private static Object toInteger(Number number, Kind kind, boolean exact) {
    BigDecimal whole =
        (isFloatingPoint(number) ? new BigDecimal(number.doubleValue()) : decimal(number))
            .setScale(0, exact ? RoundingMode.UNNECESSARY : RoundingMode.DOWN);
    if (kind == Kind.LONG) {
      return whole.longValueExact();
    }
    return switch (kind) {
      case BYTE -> (int) whole.byteValueExact();
      case SHORT -> (int) whole.shortValueExact();
      default -> whole.intValueExact();
    };
  }

  /** A floating-point number gives the digits that it prints as, and NaN throws. */
  private static BigDecimal decimal(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    }
    return isFloatingPoint(number)
        ? BigDecimal.valueOf(number.doubleValue())
        : BigDecimal.valueOf(number.longValue());
  }

  private static boolean isIntegral(Kind kind) {
    return kind != Kind.FLOAT && kind != Kind.DOUBLE && kind != Kind.DECIMAL;
  }

  private static boolean isFloatingPoint(Number number) {
    return number instanceof Double || number instanceof Float;
  }
}
