package io.lakesync.executor.columnar;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.pinot.segment.spi.index.creator.ForwardIndexCreator;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.utils.BigDecimalUtils;

/**
 * A dictionary of strings, bytes or decimals.
 *
 * @param offsets where each value starts in the data, by its number
 * @param order each id's number
 */
@SuppressWarnings("ArrayRecordComponent")
record Blobs(DataType type, byte[] data, int[] offsets, int[] order, int longest)
    implements Dictionary {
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
      case BIG_DECIMAL -> BigDecimalUtils.deserialize(bytes(id));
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
    return Output.toFile(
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

  @Override
  public void put(ForwardIndexCreator raw, int id) {
    raw.putBytes(bytes(id));
  }

  @Override
  public void putAll(ForwardIndexCreator raw, int[] ids) {
    if (type == DataType.STRING) {
      raw.putStringMV(Arrays.stream(ids).mapToObj(this::value).toArray(String[]::new));
    } else {
      raw.putBytesMV(Arrays.stream(ids).mapToObj(this::bytes).toArray(byte[][]::new));
    }
  }

  private byte[] bytes(int id) {
    return Arrays.copyOfRange(data, offsets[order[id]], offsets[order[id] + 1]);
  }
}
