package io.lakesync.core.filter;

import io.lakesync.core.filter.Condition.Fixed;

/**
 * A predicate in SQL's logic of three values. It is null for a row that meets neither condition.
 */
record Truth(Condition isTrue, Condition isFalse) {
  static final Truth NULL = new Truth(Fixed.NEVER, Fixed.NEVER);

  /** One that is never null. */
  static Truth of(Condition condition) {
    return new Truth(condition, Condition.not(condition));
  }

  /** One that is false wherever it is known and is not true. */
  static Truth where(Condition known, Condition isTrue) {
    return new Truth(isTrue, Condition.and(known, Condition.not(isTrue)));
  }

  Truth not() {
    return new Truth(/* isTrue= */ isFalse, /* isFalse= */ isTrue);
  }

  Truth and(Truth other) {
    return new Truth(Condition.and(isTrue, other.isTrue), Condition.or(isFalse, other.isFalse));
  }

  Truth or(Truth other) {
    return not().and(other.not()).not();
  }
}
