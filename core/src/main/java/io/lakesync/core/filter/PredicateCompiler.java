package io.lakesync.core.filter;

import static java.util.Objects.requireNonNull;

import io.lakesync.core.Refusal;
import io.lakesync.core.filter.PrunableRowCondition.Fixed;
import io.lakesync.core.filter.PrunableRowCondition.Passes;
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

/**
 * Compiles a filter's syntax tree into row conditions, by Spark SQL's rules for types and nulls.
 */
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
      return compared(operand(expression), ComparisonOperator.EQUAL, operand(TRUE));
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
      case "IS DISTINCT FROM/2" -> notDistinct(call).not();
      case "IS NULL/1" -> ThreeValuedCondition.of(present(operand(call.operand(0)))).not();
      case "IS TRUE/1" -> ThreeValuedCondition.of(of(call.operand(0)).isTrue());
      case "IS FALSE/1" -> ThreeValuedCondition.of(of(call.operand(0)).isFalse());
      case "ISNAN/1" -> ThreeValuedCondition.of(isNan(operand(call.operand(0))));
      case "IN/2" -> in(operand(call.operand(0)), (Call) call.operand(1));
      case "LIKE/2", "LIKE/3" -> like(call);
      default -> throw ConstantEvaluator.unsupported(call);
    };
  }

  private ComparisonOperand operand(SqlExpression expression) {
    return expression instanceof Name name ? columns.apply(name) : constants.of(expression);
  }

  private static PrunableRowCondition present(ComparisonOperand operand) {
    return passes(operand, ComparisonType.AS_IS, new ValuePredicate.Present()).isTrue();
  }

  private ThreeValuedCondition compared(Call call, ComparisonOperator operator, int rightIndex) {
    if (call.operand(0) instanceof Name left
        && call.operand(rightIndex) instanceof Name right
        && (left.doubleQuoted() || right.doubleQuoted())) {
      throw FilterErrorFactory.of(
          "has \"%s\", which could be text or a column. Put text in single quotes, and a column in"
              + " backticks.",
          right.doubleQuoted() ? right : left);
    }
    return compared(operand(call.operand(0)), operator, operand(call.operand(rightIndex)));
  }

  private static ThreeValuedCondition compared(
      ComparisonOperand first, ComparisonOperator operator, ComparisonOperand second) {
    ComparisonOperand left = first.castIfVariant(second.kind());
    ComparisonOperand right = second.castIfVariant(first.kind());
    if (left.equals(FilterConstant.NULL) || right.equals(FilterConstant.NULL)) {
      return ThreeValuedCondition.NULL;
    }
    if (right instanceof FilterConstant typed) {
      FilterConstant constant = typed.coercedTo(left.kind());
      ComparisonType common = comparisonType(left, List.of(constant));
      ComparisonType type =
          operator == ComparisonOperator.EQUAL
              ? CharAndCollationRules.forEquality(left, common)
              : CharAndCollationRules.asStored(left, common);
      Object value = type.convert(constant.value());
      return passes(left, type, new ValuePredicate.Compared(operator, requireNonNull(value)));
    }
    if (left instanceof FilterColumn one && right instanceof FilterColumn other) {
      ComparisonType type =
          CharAndCollationRules.asStored(
              other, CharAndCollationRules.asStored(one, comparisonType(one, List.of(other))));
      return ThreeValuedCondition.where(
          PrunableRowCondition.and(Passes.present(one, type), Passes.present(other, type)),
          new PrunableRowCondition.Related(one, operator, other, type));
    }
    return compared(right, operator.flipped(), left);
  }

  /** IS NOT DISTINCT FROM: true for two equal values, and for two nulls. */
  private ThreeValuedCondition notDistinct(Call call) {
    ComparisonOperand first = operand(call.operand(0));
    ComparisonOperand right = operand(call.operand(1)).castIfVariant(first.kind());
    ComparisonOperand left = first.castIfVariant(right.kind());
    PrunableRowCondition equal = compared(call, ComparisonOperator.EQUAL, 1).isTrue();
    if (left instanceof FilterColumn
        && right instanceof FilterColumn
        && left.kind() != right.kind()
        && (left.kind() == Kind.STRING || right.kind() == Kind.STRING)) {
      throw ConstantEvaluator.unsupported(call);
    }
    PrunableRowCondition either = PrunableRowCondition.or(present(left), present(right));
    return ThreeValuedCondition.of(
        PrunableRowCondition.or(equal, PrunableRowCondition.not(either)));
  }

  private static PrunableRowCondition isNan(ComparisonOperand operand) {
    return compared(operand, ComparisonOperator.EQUAL, new FilterConstant(Kind.DOUBLE, Double.NaN))
        .isTrue();
  }

  private ThreeValuedCondition in(ComparisonOperand tested, Call list) {
    if (!list.operator().equals("LIST")) {
      throw ConstantEvaluator.unsupported(list);
    }
    List<FilterConstant> listed =
        list.operands().stream()
            .map(constants::of)
            .filter(item -> !item.equals(FilterConstant.NULL))
            .toList();
    if (tested.equals(FilterConstant.NULL) || listed.isEmpty()) {
      return ThreeValuedCondition.NULL;
    }
    ComparisonOperand operand = tested.castIfVariant(listed.get(0).kind());
    List<FilterConstant> items =
        listed.stream().map(item -> coerceListItem(operand, item)).toList();
    ComparisonType type =
        CharAndCollationRules.forEquality(operand, comparisonType(operand, items));
    NavigableSet<Object> values = new TreeSet<>(ComparisonType::compare);
    items.forEach(item -> values.add(requireNonNull(type.convert(item.value()))));
    ThreeValuedCondition found = passes(operand, type, ValuePredicate.OneOf.of(values));
    return items.size() < list.operands().size() ? found.or(ThreeValuedCondition.NULL) : found;
  }

  /**
   * Coerces an item of an IN list. If only one side is text, Spark compares both as text. That is
   * supported only for a date column and yyyy-MM-dd, since other types have several text forms.
   */
  private static FilterConstant coerceListItem(ComparisonOperand operand, FilterConstant item) {
    if ((operand.kind() == Kind.STRING) == (item.kind() == Kind.STRING)) {
      return item;
    }
    if (operand.kind() == Kind.DATE && item.as(Kind.DATE).as(Kind.STRING).equals(item)) {
      return item.as(Kind.DATE);
    }
    throw mismatch(operand, List.of(item));
  }

  private ThreeValuedCondition like(Call call) {
    ComparisonOperand operand = operand(call.operand(0)).castIfVariant(Kind.STRING);
    FilterConstant pattern = constants.of(call.operand(1));
    Object escape = call.operands().size() > 2 ? constants.of(call.operand(2)).value() : "\\";
    if (pattern.value() instanceof String text
        && escape instanceof String letter
        && letter.length() == 1
        && (operand.kind() == Kind.STRING || operand.equals(FilterConstant.NULL))) {
      return passes(
          operand,
          CharAndCollationRules.asStored(operand, ComparisonType.AS_IS),
          ValuePredicate.Like.of(text, letter.charAt(0)));
    }
    throw ConstantEvaluator.unsupported(call);
  }

  private static ThreeValuedCondition passes(
      ComparisonOperand operand, ComparisonType type, ValuePredicate predicate) {
    if (operand instanceof FilterColumn column) {
      return ThreeValuedCondition.where(
          Passes.present(column, type), new Passes(column, type, predicate));
    }
    Object value = type.convert(((FilterConstant) operand).value());
    return value == null
        ? ThreeValuedCondition.NULL
        : ThreeValuedCondition.of(Fixed.of(predicate.passes(value)));
  }

  private static ComparisonType comparisonType(
      ComparisonOperand operand, List<? extends ComparisonOperand> others) {
    Set<Kind> kinds = EnumSet.of(operand.kind());
    others.forEach(other -> kinds.add(other.kind()));
    return ComparisonType.of(kinds).orElseThrow(() -> mismatch(operand, others));
  }

  private static Refusal mismatch(
      ComparisonOperand operand, List<? extends ComparisonOperand> others) {
    return FilterErrorFactory.of(
        "compares %s with %s, which is not supported. %s",
        (operand instanceof FilterColumn
                ? "the column \"" + operand + "\" of type "
                : "a constant of type ")
            + name(operand.kind()),
        others.stream()
            .map(other -> "a " + name(other.kind()))
            .distinct()
            .collect(Collectors.joining(" and ")),
        remedy(operand.kind()));
  }

  private static String remedy(Kind kind) {
    if (kind == Kind.VARIANT) {
      return "Cast it, as in payload:id::bigint.";
    }
    return ComparisonType.of(EnumSet.of(kind)).isPresent()
        ? "Compare it with a value of its own type."
        : "A filter can only test that type with IS NULL.";
  }

  private static String name(Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }
}
