package io.lakesync.lake.common;

import io.lakesync.lake.api.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;

/**
 * Conversions of single timestamps and decimals. Each fails if its result cannot hold the value.
 */
public final class TimestampAndDecimalConversions {
  private TimestampAndDecimalConversions() {}

  /** Microseconds since 1970, rounded down. */
  public static long micros(Instant time) {
    return Math.multiplyExact(time.getEpochSecond(), 1_000_000L) + time.getNano() / 1000;
  }

  /** Nanoseconds since 1970. */
  public static long nanos(Instant time) {
    return Duration.between(Instant.EPOCH, time).toNanos();
  }

  /** Parses a decimal, and rounds it to the type's scale as Spark's cast does. */
  public static BigDecimal decimal(String text, Type type) {
    BigDecimal value = new BigDecimal(text).setScale(type.scale(), RoundingMode.HALF_UP);
    if (value.precision() > type.precision()) {
      throw new IllegalArgumentException("Too many digits");
    }
    return value;
  }
}
