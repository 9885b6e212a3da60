package io.lakesync.core.segment;

import java.io.IOException;
import java.nio.file.Path;

/**
 * A dictionary of INT, LONG, FLOAT or DOUBLE values.
 *
 * @param keys whole numbers as they are, and others by {@link #keyOf}
 */
@SuppressWarnings("ArrayRecordComponent")
public record FixedWidthDictionary(StoredType type, long[] keys, int size)
    implements SortedDictionary {
  /** Keys sort as {@link Double#compare} does. */
  static long keyOf(double value) {
    return flipNegative(Double.doubleToLongBits(value));
  }

  @Override
  public Object value(int id) {
    return switch (type) {
      case INT -> (Object) (int) keys[id];
      case LONG -> (Object) keys[id];
      case FLOAT -> (Object) (float) floating(id);
      default -> (Object) floating(id);
    };
  }

  @Override
  public int length(int id) {
    return 0;
  }

  @Override
  public int longest() {
    return 0;
  }

  @Override
  public Path writeTo(Path file) throws IOException {
    return BufferedFileOutput.toFile(
        file,
        (long) size * Long.BYTES,
        out -> {
          for (int id = 0; id < size; id++) {
            switch (type) {
              case INT -> out.putInt((int) keys[id]);
              case LONG -> out.putLong(keys[id]);
              case FLOAT -> out.putInt(Float.floatToIntBits((float) floating(id)));
              default -> out.putLong(flipNegative(keys[id]));
            }
          }
        });
  }

  /** A value of INT or LONG. */
  public long whole(int id) {
    return keys[id];
  }

  /** A value of FLOAT or DOUBLE. */
  public double floating(int id) {
    return Double.longBitsToDouble(flipNegative(keys[id]));
  }

  /** Its own inverse. */
  private static long flipNegative(long bits) {
    return bits ^ (bits >> 63 >>> 1);
  }
}
