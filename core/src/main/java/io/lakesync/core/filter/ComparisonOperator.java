package io.lakesync.core.filter;

import java.util.Arrays;

/**
 * A comparison operator. The constants' names enter slice ids; see {@link PrunableRowCondition}.
 */
enum ComparisonOperator {
  LESS("<"),
  AT_MOST("<="),
  EQUAL("="),
  AT_LEAST(">="),
  GREATER(">");

  private final String symbol;

  ComparisonOperator(String symbol) {
    this.symbol = symbol;
  }

  static ComparisonOperator of(String symbol) {
    return Arrays.stream(values()).filter(r -> r.symbol.equals(symbol)).findAny().orElseThrow();
  }

  /** Whether the comparison is true, given the result of {@code compareTo}. */
  boolean holds(int sign) {
    return switch (this) {
      case LESS -> sign < 0;
      case AT_MOST -> sign <= 0;
      case EQUAL -> sign == 0;
      case AT_LEAST -> sign >= 0;
      case GREATER -> sign > 0;
    };
  }

  /** The operator that means the same once the operands change sides. */
  ComparisonOperator flipped() {
    return of(symbol.contains("<") ? symbol.replace('<', '>') : symbol.replace('>', '<'));
  }
}
