package io.lakesync.core.filter;

import io.lakesync.lake.api.Type.Kind;

/** One side of a comparison: a column or a constant. */
sealed interface ComparisonOperand permits FilterColumn, FilterConstant {
  Kind kind();

  /** Gives a variant, which has no static type, one that suits what it is compared with. */
  default ComparisonOperand castIfVariant(Kind other) {
    return this;
  }
}
