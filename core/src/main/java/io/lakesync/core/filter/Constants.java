package io.lakesync.core.filter;

import io.lakesync.core.Refusal;
import io.lakesync.core.filter.Expression.Call;
import io.lakesync.core.filter.Expression.Literal;
import io.lakesync.lake.api.Type.Kind;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Works out the expressions that name no column, for one day. */
final class Constants {
  private static final Map<String, ChronoUnit> INTERVALS =
      Map.of(
          "INTERVAL DAY", ChronoUnit.DAYS,
          "INTERVAL MONTH", ChronoUnit.MONTHS,
          "INTERVAL YEAR", ChronoUnit.YEARS);
  private static final Pattern DATE_FORMAT =
      Pattern.compile("((yyyy(?!y)|MM(?!M)|dd(?!d))[-/._]?){1,3}");

  /** Keeps a date within the years that the JDK can hold, however many shifts it takes. */
  private static final int MAX_SHIFT = 1_000_000;

  private final LocalDate today;
  private boolean dated;

  Constants(LocalDate today) {
    this.today = today;
  }

  /** Whether one so far has used the current date. */
  boolean dated() {
    return dated;
  }

  Constant of(Expression expression) {
    if (expression instanceof Literal literal) {
      return literal.constant();
    }
    if (expression instanceof Call call) {
      return of(call);
    }
    throw Fault.of(
        "has the name \"%s\" where only a constant is supported. Compare the column itself with a"
            + " constant, and put text in single quotes.",
        expression);
  }

  private Constant of(Call call) {
    return switch (call.operator() + "/" + call.operands().size()) {
      case "CURRENT_DATE/0" -> currentDate();
      case "DATE/1", "TO_DATE/1" -> of(call.operand(0)).as(Kind.DATE);
      case "TIMESTAMP/1" -> of(call.operand(0)).as(Kind.TIMESTAMP);
      case "FLOAT/1" -> of(call.operand(0)).as(Kind.FLOAT);
      case "DOUBLE/1" -> of(call.operand(0)).as(Kind.DOUBLE);
      case "STRING/1" -> of(call.operand(0)).as(Kind.STRING);
      case "+/2", "-/2" -> arithmetic(call);
      case "DATE_ADD/2" -> shifted(call, 1, ChronoUnit.DAYS);
      case "DATE_SUB/2" -> shifted(call, -1, ChronoUnit.DAYS);
      case "ADD_MONTHS/2" -> shifted(call, 1, ChronoUnit.MONTHS);
      case "DATE_FORMAT/2" -> formatted(call);
      case "CURRENT_TIMESTAMP/0", "NOW/0" ->
          throw Fault.of(
              "uses %s, but a window moves once a day. Use current_date.", call.operator());
      default -> throw unsupported(call);
    };
  }

  static Refusal unsupported(Call call) {
    return Fault.of(
        "uses %s in a way that is not supported. Compare columns with constants, or compute the"
            + " value in the source.",
        call.operator());
  }

  private Constant currentDate() {
    dated = true;
    return new Constant(Kind.DATE, today);
  }

  private Constant arithmetic(Call call) {
    int sign = call.operator().equals("-") ? -1 : 1;
    Constant from = of(call.operand(0));
    if (from.kind() != Kind.DATE) {
      throw unsupported(call);
    }
    if (call.operand(1) instanceof Call interval) {
      ChronoUnit unit = INTERVALS.get(interval.operator());
      if (unit != null) {
        return shifted(call, from, sign, interval.operand(0), unit);
      }
    }
    return shifted(call, from, sign, call.operand(1), ChronoUnit.DAYS);
  }

  private Constant shifted(Call call, int sign, ChronoUnit unit) {
    return shifted(call, of(call.operand(0)), sign, call.operand(1), unit);
  }

  private Constant shifted(Call call, Constant from, int sign, Expression count, ChronoUnit unit) {
    if (from.as(Kind.DATE).value() instanceof LocalDate date
        && of(count).value() instanceof Long steps
        && -MAX_SHIFT <= steps
        && steps <= MAX_SHIFT) {
      return new Constant(Kind.DATE, date.plus(sign * steps, unit));
    }
    throw unsupported(call);
  }

  private Constant formatted(Call call) {
    if (of(call.operand(0)).as(Kind.DATE).value() instanceof LocalDate date
        && of(call.operand(1)).value() instanceof String format
        && DATE_FORMAT.matcher(format).matches()) {
      return new Constant(
          Kind.STRING, DateTimeFormatter.ofPattern(format, Locale.ROOT).format(date));
    }
    throw unsupported(call);
  }
}
