package io.lakesync.core.filter;

import java.util.List;
import java.util.Optional;

/** A filter as it was written, in terms that no version of the parser changes. */
sealed interface SqlExpression {
  /** A column, then struct fields. */
  record Name(List<String> parts, boolean doubleQuoted) implements SqlExpression {
    @Override
    public String toString() {
      return String.join(".", parts);
    }
  }

  record Literal(FilterConstant constant) implements SqlExpression {}

  /** An operator or a function, named in upper case. */
  record Call(String operator, List<SqlExpression> operands) implements SqlExpression {
    Call(String operator, SqlExpression... operands) {
      this(operator, List.of(operands));
    }

    SqlExpression operand(int index) {
      return operands.get(index);
    }

    /** The first name that it compares with the current date. */
    Optional<Name> windowed() {
      for (SqlExpression operand : operands) {
        Optional<Name> inner = operand instanceof Call call ? call.windowed() : Optional.empty();
        if (inner.isPresent()) {
          return inner;
        }
      }
      return operands.stream()
          .filter(operand -> operand instanceof Name && isDated())
          .map(Name.class::cast)
          .findFirst();
    }

    private boolean isDated() {
      return operator.equals("CURRENT_DATE")
          || operands.stream().anyMatch(operand -> operand instanceof Call call && call.isDated());
    }
  }
}
