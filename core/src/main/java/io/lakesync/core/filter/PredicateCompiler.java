package io.lakesync.core.filter;

import static java.util.Objects.requireNonNull;

import io.lakesync.core.Refusal;
import io.lakesync.core.filter.RowCondition.Fixed;
import io.lakesync.core.filter.RowCondition.Passes;
import io.lakesync.core.filter.SqlExpression.Call;
import io.lakesync.core.filter.SqlExpression.Literal;
import io.lakesync.core.filter.SqlExpression.Name;
import io.lakesync.lake.api.Type.Kind;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Gives a filter's predicates the meaning that they have in Spark SQL. */
final class PredicateCompiler {
  private static final SqlExpression TRUE = new Literal(new FilterConstant(Kind.BOOLEAN, true));

  private final Function<Name, ComparisonOperand> columns;
  private final ConstantEvaluator constants;

  PredicateCompiler(Function<Name, ComparisonOperand> columns, ConstantEvaluator constants) {
    this.columns = columns;
    this.constants = constants;
  }

  ThreeValuedCondition of(SqlExpression expression) {
    if (!(expression instanceof Call call)) {
      return compared(term(expression), ComparisonOperator.EQUAL, term(TRUE));
    }
    String operator = call.operator();
    if (operator.matches("(IS )?NOT .+")) {
      return of(new Call(operator.replaceFirst("NOT ", ""), call.operands())).not();
    }
    return switch (operator + "/" + call.operands().size()) {
      case "AND/2" -> of(call.operand(0)).and(of(call.operand(1)));
      case "OR/2" -> of(call.operand(0)).or(of(call.operand(1)));
      case "NOT/1" -> of(call.operand(0)).not();
      case "=/2", "</2", "<=/2", ">/2", ">=/2" ->
          compared(call, ComparisonOperator.of(operator), 1);
      case "<>/2" -> compared(call, ComparisonOperator.EQUAL, 1).not();
      case "BETWEEN ASYMMETRIC/3" ->
          compared(call, ComparisonOperator.AT_LEAST, 1)
              .and(compared(call, ComparisonOperator.AT_MOST, 2));
      case "IS DISTINCT FROM/2" -> same(call).not();
      case "IS NULL/1" -> ThreeValuedCondition.of(present(call.operand(0))).not();
      case "IS TRUE/1" -> ThreeValuedCondition.of(of(call.operand(0)).isTrue());
      case "IS FALSE/1" -> ThreeValuedCondition.of(of(call.operand(0)).isFalse());
      case "ISNAN/1" -> ThreeValuedCondition.of(isNan(term(call.operand(0))));
      case "IN/2" -> in(term(call.operand(0)), (Call) call.operand(1));
      case "LIKE/2", "LIKE/3" -> like(call);
      default -> throw ConstantEvaluator.unsupported(call);
    };
  }

  private ComparisonOperand term(SqlExpression expression) {
    return expression instanceof Name name ? columns.apply(name) : constants.of(expression);
  }

  private RowCondition present(SqlExpression expression) {
    return passes(term(expression), ComparisonType.AS_IS, new ValuePredicate.Present()).isTrue();
  }

  private ThreeValuedCondition compared(Call call, ComparisonOperator relation, int operand) {
    if (call.operand(0) instanceof Name left
        && call.operand(operand) instanceof Name right
        && (left.doubleQuoted() || right.doubleQuoted())) {
      throw FilterRefusal.of(
          "has \"%s\", which could be text or a column. Put text in single quotes, and a column in"
              + " backticks.",
          right.doubleQuoted() ? right : left);
    }
    return compared(term(call.operand(0)), relation, term(call.operand(operand)));
  }

  private static ThreeValuedCondition compared(
      ComparisonOperand left, ComparisonOperator relation, ComparisonOperand right) {
    if (left.equals(FilterConstant.NULL) || right.equals(FilterConstant.NULL)) {
      return ThreeValuedCondition.NULL;
    }
    if (right instanceof FilterConstant typed) {
      FilterConstant constant = typed.facing(left.kind());
      ComparisonType plain = domain(left, List.of(constant));
      ComparisonType domain =
          relation == ComparisonOperator.EQUAL
              ? CharAndCollationRules.forEquality(left, plain)
              : CharAndCollationRules.asStored(left, plain);
      Object value = domain.convert(constant.value());
      return passes(left, domain, new ValuePredicate.Compared(relation, requireNonNull(value)));
    }
    if (left instanceof FilterColumn one && right instanceof FilterColumn other) {
      ComparisonType domain =
          CharAndCollationRules.asStored(
              other, CharAndCollationRules.asStored(one, domain(one, List.of(other))));
      return ThreeValuedCondition.where(
          RowCondition.and(Passes.present(one, domain), Passes.present(other, domain)),
          new RowCondition.Related(one, relation, other, domain));
    }
    return compared(right, relation.mirrored(), left);
  }

  /** Two nulls are the same, and so are two equal values. */
  private ThreeValuedCondition same(Call call) {
    ComparisonOperand left = term(call.operand(0));
    ComparisonOperand right = term(call.operand(1));
    RowCondition equal = compared(call, ComparisonOperator.EQUAL, 1).isTrue();
    if (left instanceof FilterColumn
        && right instanceof FilterColumn
        && left.kind() != right.kind()
        && (left.kind() == Kind.STRING || right.kind() == Kind.STRING)) {
      throw ConstantEvaluator.unsupported(call);
    }
    RowCondition either = RowCondition.or(present(call.operand(0)), present(call.operand(1)));
    return ThreeValuedCondition.of(RowCondition.or(equal, RowCondition.not(either)));
  }

  private static RowCondition isNan(ComparisonOperand term) {
    return compared(term, ComparisonOperator.EQUAL, new FilterConstant(Kind.DOUBLE, Double.NaN))
        .isTrue();
  }

  private ThreeValuedCondition in(ComparisonOperand term, Call list) {
    if (!list.operator().equals("LIST")) {
      throw ConstantEvaluator.unsupported(list);
    }
    List<FilterConstant> items =
        list.operands().stream()
            .map(constants::of)
            .filter(item -> !item.equals(FilterConstant.NULL))
            .map(item -> listed(term, item))
            .toList();
    if (term.equals(FilterConstant.NULL) || items.isEmpty()) {
      return ThreeValuedCondition.NULL;
    }
    ComparisonType domain = CharAndCollationRules.forEquality(term, domain(term, items));
    NavigableSet<Object> values = new TreeSet<>(ComparisonType::compare);
    items.forEach(item -> values.add(requireNonNull(domain.convert(item.value()))));
    ThreeValuedCondition found = passes(term, domain, ValuePredicate.OneOf.of(values));
    return items.size() < list.operands().size() ? found.or(ThreeValuedCondition.NULL) : found;
  }

  /** With text on one side, Spark's IN compares text. Only a date has one spelling that is sure. */
  private static FilterConstant listed(ComparisonOperand term, FilterConstant item) {
    if (term.equals(FilterConstant.NULL)
        || (term.kind() == Kind.STRING) == (item.kind() == Kind.STRING)) {
      return item;
    }
    if (term.kind() == Kind.DATE && item.as(Kind.DATE).as(Kind.STRING).equals(item)) {
      return item.as(Kind.DATE);
    }
    throw mismatch(term, List.of(item));
  }

  private ThreeValuedCondition like(Call call) {
    ComparisonOperand term = term(call.operand(0));
    FilterConstant pattern = constants.of(call.operand(1));
    Object escape = call.operands().size() > 2 ? constants.of(call.operand(2)).value() : "\\";
    if (pattern.value() instanceof String text
        && escape instanceof String letter
        && letter.length() == 1
        && (term.kind() == Kind.STRING || term.equals(FilterConstant.NULL))) {
      return passes(
          term,
          CharAndCollationRules.asStored(term, ComparisonType.AS_IS),
          ValuePredicate.Like.of(text, letter.charAt(0)));
    }
    throw ConstantEvaluator.unsupported(call);
  }

  private static ThreeValuedCondition passes(
      ComparisonOperand term, ComparisonType domain, ValuePredicate check) {
    if (term instanceof FilterColumn column) {
      return ThreeValuedCondition.where(
          Passes.present(column, domain), new Passes(column, domain, check));
    }
    Object value = domain.convert(((FilterConstant) term).value());
    return value == null
        ? ThreeValuedCondition.NULL
        : ThreeValuedCondition.of(Fixed.of(check.passes(value)));
  }

  private static ComparisonType domain(
      ComparisonOperand term, List<? extends ComparisonOperand> others) {
    Set<Kind> kinds = EnumSet.of(term.kind());
    others.forEach(other -> kinds.add(other.kind()));
    return ComparisonType.of(kinds).orElseThrow(() -> mismatch(term, others));
  }

  private static Refusal mismatch(
      ComparisonOperand term, List<? extends ComparisonOperand> others) {
    return FilterRefusal.of(
        "compares %s with %s, which is not supported. Compare it with a value of its own type.",
        (term instanceof FilterColumn
                ? "the column \"" + term + "\" of type "
                : "a constant of type ")
            + name(term.kind()),
        others.stream()
            .map(other -> "a " + name(other.kind()))
            .distinct()
            .collect(Collectors.joining(" and ")));
  }

  private static String name(Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }
}
