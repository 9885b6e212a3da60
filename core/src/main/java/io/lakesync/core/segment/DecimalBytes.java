package io.lakesync.core.segment;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** How Pinot stores a decimal: its scale, then its unscaled value in the fewest bytes. */
final class DecimalBytes {
  static final int SCALE_BYTES = 2;

  private DecimalBytes() {}

  /** The bytes that an unscaled value takes. */
  static int unscaledLength(long unscaled) {
    return (Long.SIZE - Long.numberOfLeadingZeros(unscaled ^ (unscaled >> 63))) / Byte.SIZE + 1;
  }

  static byte[] of(BigDecimal decimal) {
    byte[] unscaled = decimal.unscaledValue().toByteArray();
    return ByteBuffer.allocate(SCALE_BYTES + unscaled.length)
        .putShort((short) decimal.scale())
        .put(unscaled)
        .array();
  }

  static BigDecimal toDecimal(byte[] stored) {
    return new BigDecimal(
        new BigInteger(stored, SCALE_BYTES, stored.length - SCALE_BYTES),
        ByteBuffer.wrap(stored).getShort());
  }
}
