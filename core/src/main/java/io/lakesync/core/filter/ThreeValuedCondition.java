package io.lakesync.core.filter;

import io.lakesync.core.filter.RowCondition.Fixed;

/**
 * A SQL predicate that is true, false or null. It is null for a row that meets neither condition.
 */
record ThreeValuedCondition(RowCondition isTrue, RowCondition isFalse) {
  static final ThreeValuedCondition NULL = new ThreeValuedCondition(Fixed.NEVER, Fixed.NEVER);

  /** A predicate that is never null. */
  static ThreeValuedCondition of(RowCondition condition) {
    return new ThreeValuedCondition(condition, RowCondition.not(condition));
  }

  /** A predicate that is null unless {@code known} holds. */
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
