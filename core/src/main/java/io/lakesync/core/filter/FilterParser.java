package io.lakesync.core.filter;

import static java.util.Objects.requireNonNull;

import io.lakesync.core.Refusal;
import io.lakesync.core.filter.SqlExpression.Call;
import io.lakesync.core.filter.SqlExpression.Literal;
import io.lakesync.core.filter.SqlExpression.Name;
import io.lakesync.core.mirror.paths.PathStep;
import io.lakesync.core.mirror.paths.VariantCastMode;
import io.lakesync.lake.api.Type.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.avatica.util.Quoting;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImpl;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.jspecify.annotations.Nullable;

/** Parses a filter's SQL with the Calcite that Pinot ships. No other class uses Calcite. */
final class FilterParser {
  private static final int MAX_LENGTH = 100_000;

  /** Limits the stack depth. Filters are processed recursively, and each AND or OR adds a level. */
  private static final int MAX_DEPTH = 200;

  private static final Pattern TIME_LITERAL = Pattern.compile("(DATE|TIME|TIMESTAMP) '(.*)'");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(.?)", Pattern.DOTALL);
  private static final Set<String> CLOCK_FUNCTIONS = Set.of("CURRENT_DATE", "CURRENT_TIMESTAMP");

  private final Quoting quoting;
  private int depth;

  private FilterParser(Quoting quoting) {
    this.quoting = quoting;
  }

  /**
   * Tries backticks and then double quotes around names, since Calcite accepts one style at a time.
   */
  static SqlExpression parse(String sql) {
    if (sql.length() > MAX_LENGTH) {
      throw FilterErrorFactory.of(
          "has %s characters, and the limit is %s. Mark the rows in the source, and filter by the"
              + " mark.",
          sql.length(), MAX_LENGTH);
    }
    try {
      return new FilterParser(Quoting.BACK_TICK).read(sql);
    } catch (SqlParseException withBackticks) {
      try {
        return new FilterParser(Quoting.DOUBLE_QUOTE).read(sql);
      } catch (SqlParseException withQuotes) {
        SqlParseException failure = sql.contains("`") ? withBackticks : withQuotes;
        if (failure.getCause() instanceof StackOverflowError) {
          throw tooDeep();
        }
        String cause = String.valueOf(failure.getMessage());
        throw FilterErrorFactory.of(
            "is no SQL predicate that LakeSync can parse. %s Correct it there; put text in single"
                + " quotes, a name that is a keyword in backticks, and an interval as INTERVAL 90"
                + " DAYS.",
            cause.lines().findFirst().orElse("").strip().replaceFirst("\\.?$", "."));
      }
    }
  }

  private SqlExpression read(String sql) throws SqlParseException {
    SqlParser.Config config =
        SqlParser.config()
            .withParserFactory(SqlBabelParserImpl.FACTORY)
            .withConformance(SqlConformanceEnum.BABEL)
            .withQuoting(quoting)
            .withQuotedCasing(Casing.UNCHANGED)
            .withUnquotedCasing(Casing.UNCHANGED)
            .withIdentifierMaxLength(Integer.MAX_VALUE);
    String quoted = FilterNameQuoter.quoteNames(sql, quoting.string);
    return expression(SqlParser.create(quoted, config).parseExpression());
  }

  private SqlExpression expression(SqlNode node) {
    if (node instanceof SqlIdentifier identifier) {
      return name(identifier);
    }
    if (node instanceof SqlLiteral literal) {
      return literal(literal);
    }
    if (node instanceof SqlNodeList list) {
      return new Call("LIST", list.getList().stream().map(this::expression).toList());
    }
    if (node instanceof SqlCall call) {
      if (++depth > MAX_DEPTH) {
        throw tooDeep();
      }
      SqlExpression expression = call(call);
      depth--;
      return expression;
    }
    throw unsupported(node);
  }

  private SqlExpression call(SqlCall call) {
    String operator = call.getOperator().getName().toUpperCase(Locale.ROOT);
    List<SqlNode> operands = call.getOperandList();
    if (operands.size() == 2 && operands.get(1) instanceof SqlIntervalQualifier unit) {
      return operator.equals("INTERVAL")
          ? interval(expression(operands.get(0)), unit)
          : new Call(operator);
    }
    if ((operator.equals("CAST") || operator.equals("::"))
        && operands.size() == 2
        && operands.get(1) instanceof SqlDataTypeSpec type) {
      // In Spark, a constant's CAST(x AS DATE) is the same as DATE(x), and likewise for other
      // types.
      String name = type.toString().replace("`", "").toUpperCase(Locale.ROOT);
      SqlExpression operand = expression(operands.get(0));
      return operand instanceof Name column
          ? VariantCallRewriter.cast(column, name, VariantCastMode.CAST)
          : new Call(name, operand);
    }
    // A call with other operands, such as a subquery, keeps only its name, for the later refusal.
    return operands.stream().allMatch(FilterParser::isExpression)
        ? VariantCallRewriter.rewrite(
            new Call(operator, operands.stream().map(this::expression).toList()))
        : new Call(operator);
  }

  private static boolean isExpression(@Nullable SqlNode node) {
    return node instanceof SqlIdentifier
        || node instanceof SqlCall
        || node instanceof SqlNodeList
        || (node instanceof SqlLiteral literal && !literal.getTypeName().name().equals("SYMBOL"));
  }

  /** Avoids {@code SqlIdentifier.names}, whose Guava type Pinot's distributions relocate. */
  private SqlExpression name(SqlIdentifier identifier) {
    if (identifier.isStar()) {
      throw unsupported(identifier);
    }
    List<String> parts = new ArrayList<>();
    for (SqlIdentifier rest = identifier; !rest.isSimple(); rest = rest.skipLast(1)) {
      parts.add(identifier.getComponent(parts.size()).getSimple());
    }
    parts.add(identifier.getComponent(parts.size()).getSimple());
    List<PathStep> steps =
        parts.stream().flatMap(part -> FilterNameQuoter.steps(part).stream()).toList();
    boolean quoted = identifier.getComponentParserPosition(0).isQuoted();
    String first = parts.get(0).toUpperCase(Locale.ROOT);
    return identifier.isSimple() && !quoted && CLOCK_FUNCTIONS.contains(first)
        ? new Call(first)
        : new Name(
            steps,
            steps.size() == 1 && quoted && quoting == Quoting.DOUBLE_QUOTE,
            VariantCastMode.CAST);
  }

  private static SqlExpression literal(SqlLiteral literal) {
    if (literal instanceof SqlNumericLiteral number) {
      BigDecimal value = requireNonNull(number.bigDecimalValue());
      return new Literal(
          number.isExact()
              ? FilterConstant.exact(value)
              : new FilterConstant(Kind.DOUBLE, value.doubleValue()));
    }
    if (literal instanceof SqlCharStringLiteral) {
      return text(literal.getValueAs(String.class));
    }
    if (literal.getValue() instanceof SqlIntervalLiteral.IntervalValue value
        && value.getIntervalLiteral().matches("[+-]?\\d+")) {
      BigDecimal count = new BigDecimal(value.getIntervalLiteral());
      return interval(
          new Literal(FilterConstant.exact(value.getSign() < 0 ? count.negate() : count)),
          value.getIntervalQualifier());
    }
    if (literal.getValue() == null) {
      return new Literal(FilterConstant.NULL);
    }
    if (literal.getValue() instanceof Boolean truth) {
      return new Literal(new FilterConstant(Kind.BOOLEAN, truth));
    }
    // The classes of time literals differ between Calcite versions, but their text does not.
    Matcher time = TIME_LITERAL.matcher(literal.toString());
    if (time.matches()) {
      return new Call(time.group(1), text(time.group(2)));
    }
    throw unsupported(literal);
  }

  private static SqlExpression interval(SqlExpression count, SqlIntervalQualifier unit) {
    return new Call("INTERVAL " + unit.toString().toUpperCase(Locale.ROOT), count);
  }

  /**
   * Applies Spark's backslash escapes to a string literal, since Calcite leaves them as they are.
   */
  private static SqlExpression text(String typed) {
    String text =
        ESCAPE
            .matcher(typed)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        switch (escape.group(1)) {
                          case "\\" -> "\\";
                          case "%", "_" -> escape.group();
                          default ->
                              throw FilterErrorFactory.of(
                                  "has the escape %s, which is not supported. Write the character"
                                      + " itself, and a quote or a backslash twice.",
                                  escape.group());
                        }));
    return new Literal(new FilterConstant(Kind.STRING, text));
  }

  private static Refusal tooDeep() {
    return FilterErrorFactory.of(
        "chains or nests more than %s operators, which is the limit. Use IN for a list of values.",
        MAX_DEPTH);
  }

  private static Refusal unsupported(SqlNode node) {
    return FilterErrorFactory.of("has %s, which is not supported. Say it another way.", node);
  }
}
