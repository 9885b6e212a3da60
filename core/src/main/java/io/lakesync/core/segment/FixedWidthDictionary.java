package io.lakesync.core.segment;

import java.io.IOException;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.List;

/**
 * A dictionary of INT, LONG, FLOAT or DOUBLE values.
 *
 * @param keys whole numbers as they are, and others by {@link #keyOf}
 */
public record FixedWidthDictionary(StoredType type, LongBuffer keys, int size)
    implements SortedDictionary {
  /** Keys sort as {@link Double#compare} does. */
  static long keyOf(double value) {
    return flipNegative(Double.doubleToLongBits(value));
  }

  @Override
  public Object value(int id) {
    return switch (type) {
      case INT -> (Object) (int) whole(id);
      case LONG -> (Object) whole(id);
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
  public int compare(int id, SortedDictionary other, int otherId) {
    return Long.compare(keys.get(id), ((FixedWidthDictionary) other).keys.get(otherId));
  }

  @Override
  public Path writeTo(Path file) throws IOException {
    return BufferedFileOutput.toFile(
        file,
        (long) size * Long.BYTES,
        out -> {
          for (int id = 0; id < size; id++) {
            switch (type) {
              case INT -> out.putInt((int) whole(id));
              case LONG -> out.putLong(whole(id));
              case FLOAT -> out.putInt(Float.floatToIntBits((float) floating(id)));
              default -> out.putLong(flipNegative(keys.get(id)));
            }
          }
        });
  }

  @Override
  public SortedDictionary copyTo(ScratchMemory scratch) throws IOException {
    return new FixedWidthDictionary(type, scratch.mappedLongs(size).put(0, keys, 0, size), size);
  }

  @Override
  public SortedDictionary join(
      List<SortedDictionary> parts, List<IntBuffer> places, int size, ScratchMemory scratch)
      throws IOException {
    LongBuffer all = scratch.mappedLongs(size);
    for (int part = 0; part < parts.size(); part++) {
      FixedWidthDictionary from = (FixedWidthDictionary) parts.get(part);
      IntBuffer to = places.get(part);
      for (int id = 0; id < from.size; id++) {
        all.put(to.get(id), from.keys.get(id));
      }
    }
    return new FixedWidthDictionary(type, all, size);
  }

  /** A value of INT or LONG. */
  public long whole(int id) {
    return keys.get(id);
  }

  /** A value of FLOAT or DOUBLE. */
  public double floating(int id) {
    return Double.longBitsToDouble(flipNegative(keys.get(id)));
  }

  /** Its own inverse. */
  private static long flipNegative(long bits) {
    return bits ^ (bits >> 63 >>> 1);
  }
}
