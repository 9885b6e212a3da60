package io.lakesync.executor.values;

import io.lakesync.lake.api.VariantValue;
import io.lakesync.lake.api.Vector;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates the bytes of heap that a value takes as a Java object. */
final class ValueSizeEstimator {
  private static final long OBJECT_BYTES = 24;

  private ValueSizeEstimator() {}

  static long of(Vector vector, int row) {
    if (vector instanceof Vector.Coded coded) {
      return coded.codes()[row] < 0 ? 0 : of(coded.dictionary(), coded.codes()[row]);
    }
    if (vector instanceof Vector.Bytes bytes) {
      return OBJECT_BYTES + bytes.offsets()[row + 1] - bytes.offsets()[row];
    }
    return vector instanceof Vector.Boxed boxed ? of(boxed.values()[row]) : OBJECT_BYTES;
  }

  static long of(@Nullable Object value) {
    return value == null ? 0 : OBJECT_BYTES + contents(value);
  }

  private static long contents(Object value) {
    if (value instanceof String text) {
      return text.length();
    }
    if (value instanceof Number) {
      return 0;
    }
    if (value instanceof byte[] bytes) {
      return bytes.length;
    }
    if (value instanceof Object[] array) {
      return contents(Arrays.asList(array));
    }
    if (value instanceof Collection<?> items) {
      long total = 0;
      for (Object item : items) {
        total += of(item);
      }
      return total;
    }
    if (value instanceof Map<?, ?> map) {
      return contents(map.entrySet());
    }
    if (value instanceof Map.Entry<?, ?> entry) {
      return of(entry.getKey()) + of(entry.getValue());
    }
    return value instanceof VariantValue variant ? of(variant.content()) : 0;
  }
}
