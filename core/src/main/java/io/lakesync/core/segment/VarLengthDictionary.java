package io.lakesync.core.segment;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * A dictionary of strings, bytes or decimals.
 *
 * @param offsets where each value starts in the data, by its number
 * @param order each id's number
 */
@SuppressWarnings("ArrayRecordComponent")
public record VarLengthDictionary(
    StoredType type, byte[] data, int[] offsets, int[] order, int longest)
    implements SortedDictionary {
  /** Pinot stores a decimal as its scale, then its unscaled value. */
  static final int SCALE_BYTES = 2;

  private static final byte[] VARYING_LENGTH = ".vl;".getBytes(UTF_8);
  private static final int LAYOUT_VERSION = 1;
  private static final int HEADER_BYTES = 16;

  @Override
  public int size() {
    return order.length;
  }

  @Override
  public Object value(int id) {
    return switch (type) {
      case STRING -> new String(data, offsets[order[id]], length(id), UTF_8);
      case BIG_DECIMAL -> toDecimal(bytes(id));
      default -> bytes(id);
    };
  }

  @Override
  public int length(int id) {
    return offsets[order[id] + 1] - offsets[order[id]];
  }

  /** Never padded to one length, which would cut a string at its first NUL. */
  @Override
  public Path writeTo(Path file) throws IOException {
    int firstValue = HEADER_BYTES + (size() + 1) * Integer.BYTES;
    return BufferedFileOutput.toFile(
        file,
        firstValue + offsets[size()],
        out -> {
          out.put(VARYING_LENGTH, 0, VARYING_LENGTH.length);
          out.putInt(LAYOUT_VERSION);
          out.putInt(size());
          out.putInt(HEADER_BYTES);
          int offset = firstValue;
          for (int id = 0; id < size(); id++) {
            out.putInt(offset);
            offset += length(id);
          }
          out.putInt(offset);
          for (int id = 0; id < size(); id++) {
            out.put(data, offsets[order[id]], length(id));
          }
        });
  }

  /** A value as Pinot stores it. */
  public byte[] bytes(int id) {
    return Arrays.copyOfRange(data, offsets[order[id]], offsets[order[id] + 1]);
  }

  static byte[] toBytes(BigDecimal decimal) {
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
