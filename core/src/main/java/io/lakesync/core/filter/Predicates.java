package io.lakesync.core.filter;

import static java.util.Objects.requireNonNull;

import io.lakesync.core.Refusal;
import io.lakesync.core.filter.Condition.Fixed;
import io.lakesync.core.filter.Condition.Passes;
import io.lakesync.core.filter.Expression.Call;
import io.lakesync.core.filter.Expression.Literal;
import io.lakesync.core.filter.Expression.Name;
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
final class Predicates {
  private static final Expression TRUE = new Literal(new Constant(Kind.BOOLEAN, true));

  private final Function<Name, Term> columns;
  private final Constants constants;

  Predicates(Function<Name, Term> columns, Constants constants) {
    this.columns = columns;
    this.constants = constants;
  }

  Truth of(Expression expression) {
    if (!(expression instanceof Call call)) {
      return compared(term(expression), Relation.EQUAL, term(TRUE));
    }
    String operator = call.operator();
    if (operator.matches("(IS )?NOT .+")) {
      return of(new Call(operator.replaceFirst("NOT ", ""), call.operands())).not();
    }
    return switch (operator + "/" + call.operands().size()) {
      case "AND/2" -> of(call.operand(0)).and(of(call.operand(1)));
      case "OR/2" -> of(call.operand(0)).or(of(call.operand(1)));
      case "NOT/1" -> of(call.operand(0)).not();
      case "=/2", "</2", "<=/2", ">/2", ">=/2" -> compared(call, Relation.of(operator), 1);
      case "<>/2" -> compared(call, Relation.EQUAL, 1).not();
      case "BETWEEN ASYMMETRIC/3" ->
          compared(call, Relation.AT_LEAST, 1).and(compared(call, Relation.AT_MOST, 2));
      case "IS DISTINCT FROM/2" -> same(call).not();
      case "IS NULL/1" -> Truth.of(present(call.operand(0))).not();
      case "IS TRUE/1" -> Truth.of(of(call.operand(0)).isTrue());
      case "IS FALSE/1" -> Truth.of(of(call.operand(0)).isFalse());
      case "ISNAN/1" -> Truth.of(isNan(term(call.operand(0))));
      case "IN/2" -> in(term(call.operand(0)), (Call) call.operand(1));
      case "LIKE/2", "LIKE/3" -> like(call);
      default -> throw Constants.unsupported(call);
    };
  }

  private Term term(Expression expression) {
    return expression instanceof Name name ? columns.apply(name) : constants.of(expression);
  }

  private Condition present(Expression expression) {
    return passes(term(expression), Domain.AS_IS, new Check.Present()).isTrue();
  }

  private Truth compared(Call call, Relation relation, int operand) {
    if (call.operand(0) instanceof Name left
        && call.operand(operand) instanceof Name right
        && (left.doubleQuoted() || right.doubleQuoted())) {
      throw Fault.of(
          "has \"%s\", which could be text or a column. Put text in single quotes, and a column in"
              + " backticks.",
          right.doubleQuoted() ? right : left);
    }
    return compared(term(call.operand(0)), relation, term(call.operand(operand)));
  }

  private static Truth compared(Term left, Relation relation, Term right) {
    if (left.equals(Constant.NULL) || right.equals(Constant.NULL)) {
      return Truth.NULL;
    }
    if (right instanceof Constant typed) {
      Constant constant = typed.facing(left.kind());
      Domain plain = domain(left, List.of(constant));
      Domain domain =
          relation == Relation.EQUAL
              ? TextRules.forEquality(left, plain)
              : TextRules.asStored(left, plain);
      Object value = domain.convert(constant.value());
      return passes(left, domain, new Check.Compared(relation, requireNonNull(value)));
    }
    if (left instanceof Column one && right instanceof Column other) {
      Domain domain =
          TextRules.asStored(other, TextRules.asStored(one, domain(one, List.of(other))));
      return Truth.where(
          Condition.and(Passes.present(one, domain), Passes.present(other, domain)),
          new Condition.Related(one, relation, other, domain));
    }
    return compared(right, relation.mirrored(), left);
  }

  /** Two nulls are the same, and so are two equal values. */
  private Truth same(Call call) {
    Term left = term(call.operand(0));
    Term right = term(call.operand(1));
    Condition equal = compared(call, Relation.EQUAL, 1).isTrue();
    if (left instanceof Column
        && right instanceof Column
        && left.kind() != right.kind()
        && (left.kind() == Kind.STRING || right.kind() == Kind.STRING)) {
      throw Constants.unsupported(call);
    }
    Condition either = Condition.or(present(call.operand(0)), present(call.operand(1)));
    return Truth.of(Condition.or(equal, Condition.not(either)));
  }

  private static Condition isNan(Term term) {
    return compared(term, Relation.EQUAL, new Constant(Kind.DOUBLE, Double.NaN)).isTrue();
  }

  private Truth in(Term term, Call list) {
    if (!list.operator().equals("LIST")) {
      throw Constants.unsupported(list);
    }
    List<Constant> items =
        list.operands().stream()
            .map(constants::of)
            .filter(item -> !item.equals(Constant.NULL))
            .map(item -> listed(term, item))
            .toList();
    if (term.equals(Constant.NULL) || items.isEmpty()) {
      return Truth.NULL;
    }
    Domain domain = TextRules.forEquality(term, domain(term, items));
    NavigableSet<Object> values = new TreeSet<>(Domain::compare);
    items.forEach(item -> values.add(requireNonNull(domain.convert(item.value()))));
    Truth found = passes(term, domain, Check.OneOf.of(values));
    return items.size() < list.operands().size() ? found.or(Truth.NULL) : found;
  }

  /** With text on one side, Spark's IN compares text. Only a date has one spelling that is sure. */
  private static Constant listed(Term term, Constant item) {
    if (term.equals(Constant.NULL)
        || (term.kind() == Kind.STRING) == (item.kind() == Kind.STRING)) {
      return item;
    }
    if (term.kind() == Kind.DATE && item.as(Kind.DATE).as(Kind.STRING).equals(item)) {
      return item.as(Kind.DATE);
    }
    throw mismatch(term, List.of(item));
  }

  private Truth like(Call call) {
    Term term = term(call.operand(0));
    Constant pattern = constants.of(call.operand(1));
    Object escape = call.operands().size() > 2 ? constants.of(call.operand(2)).value() : "\\";
    if (pattern.value() instanceof String text
        && escape instanceof String letter
        && letter.length() == 1
        && (term.kind() == Kind.STRING || term.equals(Constant.NULL))) {
      return passes(
          term, TextRules.asStored(term, Domain.AS_IS), Check.Like.of(text, letter.charAt(0)));
    }
    throw Constants.unsupported(call);
  }

  private static Truth passes(Term term, Domain domain, Check check) {
    if (term instanceof Column column) {
      return Truth.where(Passes.present(column, domain), new Passes(column, domain, check));
    }
    Object value = domain.convert(((Constant) term).value());
    return value == null ? Truth.NULL : Truth.of(Fixed.of(check.passes(value)));
  }

  private static Domain domain(Term term, List<? extends Term> others) {
    Set<Kind> kinds = EnumSet.of(term.kind());
    others.forEach(other -> kinds.add(other.kind()));
    return Domain.of(kinds).orElseThrow(() -> mismatch(term, others));
  }

  private static Refusal mismatch(Term term, List<? extends Term> others) {
    return Fault.of(
        "compares %s with %s, which is not supported. Compare it with a value of its own type.",
        (term instanceof Column ? "the column \"" + term + "\" of type " : "a constant of type ")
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
