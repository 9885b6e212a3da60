package io.lakesync.core.filter;

import io.lakesync.core.filter.PrunableRowCondition.Fixed;

/**
 * A SQL predicate that is true, false or null. It is null for a row that meets neither condition.
 */
record ThreeValuedCondition(PrunableRowCondition isTrue, PrunableRowCondition isFalse) {
  static final ThreeValuedCondition NULL = new ThreeValuedCondition(Fixed.NEVER, Fixed.NEVER);

  /** A predicate that is never null. */
  static ThreeValuedCondition of(PrunableRowCondition condition) {
    return new ThreeValuedCondition(condition, PrunableRowCondition.not(condition));
  }

  /** A predicate that is null unless {@code known} holds. */
  static ThreeValuedCondition where(PrunableRowCondition known, PrunableRowCondition isTrue) {
    return new ThreeValuedCondition(
        isTrue, PrunableRowCondition.and(known, PrunableRowCondition.not(isTrue)));
  }

  ThreeValuedCondition not() {
    return new ThreeValuedCondition(/* isTrue= */ isFalse, /* isFalse= */ isTrue);
  }

  ThreeValuedCondition and(ThreeValuedCondition other) {
    return new ThreeValuedCondition(
        PrunableRowCondition.and(isTrue, other.isTrue),
        PrunableRowCondition.or(isFalse, other.isFalse));
  }

  ThreeValuedCondition or(ThreeValuedCondition other) {
    return not().and(other.not()).not();
  }
}
