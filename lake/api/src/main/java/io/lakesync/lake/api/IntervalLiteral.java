package io.lakesync.lake.api;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes and parses an interval as Spark spells it, such as {@code INTERVAL '1 02:03' DAY TO
 * MINUTE}. The value is a number of months or of microseconds.
 */
public final class IntervalLiteral {
  private static final Pattern LITERAL =
      Pattern.compile("INTERVAL '(?<minus>-?)(?<numbers>\\d[\\d .:-]{0,40})' (?<units>[A-Z ]+)");

  /** The parts of an interval. {@code size} is in months or microseconds. */
  private enum Unit {
    YEAR(12, "", 1),
    MONTH(1, "-", 1),
    DAY(86_400_000_000L, "", 1),
    HOUR(3_600_000_000L, " ", 2),
    MINUTE(60_000_000, ":", 2),
    SECOND(1_000_000, ":", 2);

    private final BigDecimal size;
    private final String separator;
    private final int digits;

    Unit(long size, String separator, int digits) {
      this.size = BigDecimal.valueOf(size);
      this.separator = separator;
      this.digits = digits;
    }
  }

  private IntervalLiteral() {}

  public static String format(long value, Type type) {
    String range = type.label().toUpperCase(Locale.ROOT).substring("INTERVAL ".length());
    StringBuilder numbers = new StringBuilder();
    BigDecimal rest = BigDecimal.valueOf(value).abs();
    for (Unit unit : units(range)) {
      BigDecimal count = rest.divide(unit.size, unit == Unit.SECOND ? 6 : 0, RoundingMode.DOWN);
      rest = rest.remainder(unit.size);
      numbers.append(numbers.isEmpty() ? "" : unit.separator);
      numbers.append(unit.digits == 2 && count.compareTo(BigDecimal.TEN) < 0 ? "0" : "");
      numbers.append(count.stripTrailingZeros().toPlainString());
    }
    return "INTERVAL '" + (value < 0 ? "-" : "") + numbers + "' " + range;
  }

  /**
   * Parses an interval of this type's kind.
   *
   * @throws IllegalArgumentException if the text is none
   * @throws ArithmeticException if it is out of range
   */
  public static long parse(String text, Type type) {
    Matcher literal = LITERAL.matcher(text.toUpperCase(Locale.ROOT));
    if (!literal.matches()) {
      throw new IllegalArgumentException(text);
    }
    List<Unit> units = units(literal.group("units"));
    String[] numbers = literal.group("numbers").split("[ :-]", -1);
    boolean months = type.kind() == Type.Kind.YEAR_MONTH_INTERVAL;
    if (numbers.length != units.size()
        || units.stream().anyMatch(unit -> (unit == Unit.YEAR || unit == Unit.MONTH) != months)) {
      throw new IllegalArgumentException(text);
    }
    BigDecimal value = BigDecimal.ZERO;
    for (int i = 0; i < numbers.length; i++) {
      value = value.add(new BigDecimal(numbers[i]).multiply(units.get(i).size));
    }
    return (literal.group("minus").isEmpty() ? value : value.negate()).longValueExact();
  }

  /** The units of a range such as {@code DAY TO MINUTE}. */
  private static List<Unit> units(String range) {
    String[] ends = range.split(" TO ", 2);
    List<Unit> all = List.of(Unit.values());
    return all.subList(
        all.indexOf(Unit.valueOf(ends[0])), all.indexOf(Unit.valueOf(ends[ends.length - 1])) + 1);
  }
}
