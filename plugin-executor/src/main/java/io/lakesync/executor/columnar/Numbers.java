package io.lakesync.executor.columnar;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.pinot.segment.spi.index.creator.ForwardIndexCreator;
import org.apache.pinot.spi.data.FieldSpec.DataType;

/**
 * A dictionary of fixed width.
 *
 * @param keys whole numbers as they are, and others by {@link #keyOf}
 */
@SuppressWarnings("ArrayRecordComponent")
record Numbers(DataType type, long[] keys, int size) implements Dictionary {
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
    return Output.toFile(
        file,
        (long) size * type.size(),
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

  @Override
  public void put(ForwardIndexCreator raw, int id) {
    switch (type) {
      case INT -> raw.putInt((int) keys[id]);
      case LONG -> raw.putLong(keys[id]);
      case FLOAT -> raw.putFloat((float) floating(id));
      default -> raw.putDouble(floating(id));
    }
  }

  @Override
  public void putAll(ForwardIndexCreator raw, int[] ids) {
    switch (type) {
      case INT -> raw.putIntMV(Arrays.stream(ids).map(id -> (int) keys[id]).toArray());
      case LONG -> raw.putLongMV(Arrays.stream(ids).mapToLong(id -> keys[id]).toArray());
      case FLOAT -> {
        float[] floats = new float[ids.length];
        for (int i = 0; i < ids.length; i++) {
          floats[i] = (float) floating(ids[i]);
        }
        raw.putFloatMV(floats);
      }
      default -> raw.putDoubleMV(Arrays.stream(ids).mapToDouble(this::floating).toArray());
    }
  }

  private double floating(int id) {
    return Double.longBitsToDouble(flipNegative(keys[id]));
  }

  /** Its own inverse. */
  private static long flipNegative(long bits) {
    return bits ^ (bits >> 63 >>> 1);
  }
}
