package io.lakesync.lake.common;

import io.lakesync.lake.api.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;

/** Conversions of one value. Each fails on a value that its result cannot hold. */
public final class Scalars {
  private Scalars() {}

  /** Since 1970, floored. */
  public static long micros(Instant time) {
    return Math.multiplyExact(time.getEpochSecond(), 1_000_000L) + time.getNano() / 1000;
  }

  /** Rounded to the type's scale, as Spark's cast rounds. */
  public static BigDecimal decimal(String text, Type type) {
    BigDecimal value = new BigDecimal(text).setScale(type.scale(), RoundingMode.HALF_UP);
    if (value.precision() > type.precision()) {
      throw new IllegalArgumentException("Too many digits");
    }
    return value;
  }
}
