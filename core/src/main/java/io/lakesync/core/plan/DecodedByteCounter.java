package io.lakesync.core.plan;

import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.api.VariantValue;
import io.lakesync.lake.api.Vector;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts the decoded bytes of a batch's column, in the way that {@link SliceSize} does. */
final class DecodedByteCounter {
  private static final int LENGTH_BYTES = 4;

  private DecodedByteCounter() {}

  static long bytesOf(Vector column, int rows) {
    if (column instanceof Vector.Bytes strings) {
      return strings.offsets()[rows] - strings.offsets()[0] + (long) LENGTH_BYTES * rows;
    }
    Vector values = column instanceof Vector.Coded coded ? coded.dictionary() : column;
    if (values instanceof Vector.Longs || values instanceof Vector.Doubles) {
      return (long) Long.BYTES * rows;
    }
    long bytes = 0;
    if (column instanceof Vector.Coded coded && values instanceof Vector.Bytes strings) {
      for (int row = 0; row < rows; row++) {
        int code = coded.codes()[row];
        bytes += code < 0 ? 0 : strings.offsets()[code + 1] - strings.offsets()[code];
      }
      return bytes + (long) LENGTH_BYTES * rows;
    }
    for (int row = 0; row < rows; row++) {
      bytes += bytesOfValue(boxedAt(column, row));
    }
    return bytes;
  }

  private static @Nullable Object boxedAt(Vector column, int row) {
    if (column instanceof Vector.Coded coded) {
      return coded.codes()[row] < 0 ? null : boxedAt(coded.dictionary(), coded.codes()[row]);
    }
    return column instanceof Vector.Boxed boxed ? boxed.values()[row] : null;
  }

  private static long bytesOfValue(@Nullable Object value) {
    if (value instanceof String text) {
      return LENGTH_BYTES + (long) text.length();
    }
    if (value instanceof byte[] binary) {
      return LENGTH_BYTES + (long) binary.length;
    }
    if (value instanceof Object[] elements) {
      return bytesOfValue(Arrays.asList(elements));
    }
    if (value instanceof VariantValue variant) {
      return bytesOfValue(variant.content());
    }
    if (value instanceof Map.Entry<?, ?> entry) {
      return bytesOfValue(entry.getKey()) + bytesOfValue(entry.getValue());
    }
    if (value instanceof Map<?, ?> map) {
      return bytesOfValue(map.keySet()) + bytesOfValue(map.values());
    }
    if (value instanceof Iterable<?> elements) {
      long bytes = LENGTH_BYTES;
      for (Object element : elements) {
        bytes += bytesOfValue(element);
      }
      return bytes;
    }
    return Long.BYTES;
  }
}
