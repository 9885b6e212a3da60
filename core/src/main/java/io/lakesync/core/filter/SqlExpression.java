package io.lakesync.core.filter;

import io.lakesync.core.mirror.paths.PathStep;
import io.lakesync.core.mirror.paths.VariantCastMode;
import java.util.List;
import java.util.Optional;

/** The syntax tree of a filter, independent of the Calcite version that parsed it. */
sealed interface SqlExpression {
  /**
   * A column's name, followed by the steps of any path into it.
   *
   * @param castMode the mode of the cast with which the path ends, if it has one
   */
  record Name(List<PathStep> steps, boolean doubleQuoted, VariantCastMode castMode)
      implements SqlExpression {
    @Override
    public String toString() {
      return PathStep.text(steps);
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
