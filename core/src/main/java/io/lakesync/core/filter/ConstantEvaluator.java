package io.lakesync.core.filter;

import io.lakesync.core.Refusal;
import io.lakesync.core.filter.SqlExpression.Call;
import io.lakesync.core.filter.SqlExpression.Literal;
import io.lakesync.lake.api.Type.Kind;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Evaluates the parts of a filter that read no column, such as {@code current_date - 90}. */
final class ConstantEvaluator {
  private static final Map<String, ChronoUnit> INTERVALS =
      Map.of(
          "INTERVAL DAY", ChronoUnit.DAYS,
          "INTERVAL MONTH", ChronoUnit.MONTHS,
          "INTERVAL YEAR", ChronoUnit.YEARS);
  private static final Pattern DATE_FORMAT =
      Pattern.compile("((yyyy(?!y)|MM(?!M)|dd(?!d))[-/._]?){1,3}");

  /** The largest interval. It keeps a date within the JDK's range, however often it is shifted. */
  private static final int MAX_SHIFT = 1_000_000;

  private final LocalDate today;
  private boolean usedCurrentDate;

  ConstantEvaluator(LocalDate today) {
    this.today = today;
  }

  /** Whether any expression evaluated so far used the current date. */
  boolean usedCurrentDate() {
    return usedCurrentDate;
  }

  FilterConstant of(SqlExpression expression) {
    if (expression instanceof Literal literal) {
      return literal.constant();
    }
    if (expression instanceof Call call) {
      return of(call);
    }
    throw FilterErrorFactory.of(
        "has the name \"%s\" where only a constant is supported. Compare the column itself with a"
            + " constant, and put text in single quotes.",
        expression);
  }

  private FilterConstant of(Call call) {
    return switch (call.operator() + "/" + call.operands().size()) {
      case "CURRENT_DATE/0" -> currentDate();
      case "DATE/1", "TO_DATE/1" -> of(call.operand(0)).as(Kind.DATE);
      case "TIMESTAMP/1" -> of(call.operand(0)).as(Kind.TIMESTAMP);
      case "TIME/1" -> of(call.operand(0)).as(Kind.TIME);
      case "FLOAT/1" -> of(call.operand(0)).as(Kind.FLOAT);
      case "DOUBLE/1" -> of(call.operand(0)).as(Kind.DOUBLE);
      case "STRING/1" -> of(call.operand(0)).as(Kind.STRING);
      case "+/2", "-/2" -> dateArithmetic(call);
      case "DATE_ADD/2" -> shiftDate(call, 1, ChronoUnit.DAYS);
      case "DATE_SUB/2" -> shiftDate(call, -1, ChronoUnit.DAYS);
      case "ADD_MONTHS/2" -> shiftDate(call, 1, ChronoUnit.MONTHS);
      case "DATE_FORMAT/2" -> formatDate(call);
      case "CURRENT_TIMESTAMP/0", "NOW/0" ->
          throw FilterErrorFactory.of(
              "uses %s, but a window moves once a day. Use current_date.", call.operator());
      default -> throw unsupported(call);
    };
  }

  static Refusal unsupported(Call call) {
    return FilterErrorFactory.of(
        "uses %s in a way that is not supported. Compare columns with constants, or compute the"
            + " value in the source.",
        call.operator());
  }

  private FilterConstant currentDate() {
    usedCurrentDate = true;
    return new FilterConstant(Kind.DATE, today);
  }

  private FilterConstant dateArithmetic(Call call) {
    int sign = call.operator().equals("-") ? -1 : 1;
    FilterConstant from = of(call.operand(0));
    if (from.kind() != Kind.DATE) {
      throw unsupported(call);
    }
    if (call.operand(1) instanceof Call interval) {
      ChronoUnit unit = INTERVALS.get(interval.operator());
      if (unit != null) {
        return shiftDate(call, from, sign, interval.operand(0), unit);
      }
    }
    return shiftDate(call, from, sign, call.operand(1), ChronoUnit.DAYS);
  }

  private FilterConstant shiftDate(Call call, int sign, ChronoUnit unit) {
    return shiftDate(call, of(call.operand(0)), sign, call.operand(1), unit);
  }

  private FilterConstant shiftDate(
      Call call, FilterConstant from, int sign, SqlExpression count, ChronoUnit unit) {
    if (from.as(Kind.DATE).value() instanceof LocalDate date
        && of(count).value() instanceof Long steps
        && -MAX_SHIFT <= steps
        && steps <= MAX_SHIFT) {
      return new FilterConstant(Kind.DATE, date.plus(sign * steps, unit));
    }
    throw unsupported(call);
  }

  private FilterConstant formatDate(Call call) {
    if (of(call.operand(0)).as(Kind.DATE).value() instanceof LocalDate date
        && of(call.operand(1)).value() instanceof String format
        && DATE_FORMAT.matcher(format).matches()) {
      return new FilterConstant(
          Kind.STRING, DateTimeFormatter.ofPattern(format, Locale.ROOT).format(date));
    }
    throw unsupported(call);
  }
}
