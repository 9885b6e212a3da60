package io.lakesync.core.filter;

import io.lakesync.core.filter.RowCondition.Fixed;

/**
 * A predicate in SQL's logic of three values. It is null for a row that meets neither condition.
 */
record ThreeValuedCondition(RowCondition isTrue, RowCondition isFalse) {
  static final ThreeValuedCondition NULL = new ThreeValuedCondition(Fixed.NEVER, Fixed.NEVER);

  /** One that is never null. */
  static ThreeValuedCondition of(RowCondition condition) {
    return new ThreeValuedCondition(condition, RowCondition.not(condition));
  }

  /** One that is false wherever it is known and is not true. */
  static ThreeValuedCondition where(RowCondition known, RowCondition isTrue) {
    return new ThreeValuedCondition(isTrue, RowCondition.and(known, RowCondition.not(isTrue)));
  }

  ThreeValuedCondition not() {
    return new ThreeValuedCondition(/* isTrue= */ isFalse, /* isFalse= */ isTrue);
  }

  ThreeValuedCondition and(ThreeValuedCondition other) {
    return new ThreeValuedCondition(
        RowCondition.and(isTrue, other.isTrue), RowCondition.or(isFalse, other.isFalse));
  }

  ThreeValuedCondition or(ThreeValuedCondition other) {
    return not().and(other.not()).not();
  }
}
