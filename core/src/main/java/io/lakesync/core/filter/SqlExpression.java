package io.lakesync.core.filter;

import java.util.List;
import java.util.Optional;

/** The syntax tree of a filter, independent of the Calcite version that parsed it. */
sealed interface SqlExpression {
  /** An identifier: a column's name, followed by the names of any struct fields. */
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

    /** The first column that the expression compares with the current date. */
    Optional<Name> windowColumn() {
      for (SqlExpression operand : operands) {
        Optional<Name> inner =
            operand instanceof Call call ? call.windowColumn() : Optional.empty();
        if (inner.isPresent()) {
          return inner;
        }
      }
      return operands.stream()
          .filter(operand -> operand instanceof Name && usesCurrentDate())
          .map(Name.class::cast)
          .findFirst();
    }

    private boolean usesCurrentDate() {
      return operator.equals("CURRENT_DATE")
          || operands.stream()
              .anyMatch(operand -> operand instanceof Call call && call.usesCurrentDate());
    }
  }
}
