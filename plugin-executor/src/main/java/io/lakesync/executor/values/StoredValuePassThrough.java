package io.lakesync.executor.values;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.Vector;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The converter of a column whose vectors already hold the values to store, as a transform's do.
 */
record StoredValuePassThrough(PinotColumn column, Field source, Object nullValue)
    implements StoredValueConverter {
  /** The source is the column's values as Pinot's type conversion gives them. */
  static StoredValuePassThrough of(PinotColumn column, Type values, Object nullValue) {
    Type stored = values.kind() == Kind.BOOLEAN ? Type.of(Kind.INT) : values;
    return new StoredValuePassThrough(column, Field.of(column.name(), stored), nullValue);
  }

  @Override
  public Optional<LongUnaryOperator> timeCounter() {
    return Optional.empty();
  }

  @Override
  public @Nullable Object apply(@Nullable Object stored) {
    return stored;
  }

  /** Moves numbers into an array of primitives, which the columnar builder reads faster. */
  Vector unboxed(Vector vector) {
    if (!(vector instanceof Vector.Boxed boxed)) {
      return vector;
    }
    return switch (source.type().kind()) {
      case INT, LONG -> longs(boxed.values());
      case FLOAT, DOUBLE -> doubles(boxed.values());
      default -> vector;
    };
  }

  private static Vector longs(@Nullable Object[] values) {
    Vector.Longs longs = new Vector.Longs(new long[values.length], new BitSet());
    for (int row = 0; row < values.length; row++) {
      if (values[row] instanceof Number number) {
        longs.values()[row] = number.longValue();
      } else {
        longs.nulls().set(row);
      }
    }
    return longs;
  }

  private static Vector doubles(@Nullable Object[] values) {
    Vector.Doubles doubles = new Vector.Doubles(new double[values.length], new BitSet());
    for (int row = 0; row < values.length; row++) {
      if (values[row] instanceof Number number) {
        doubles.values()[row] = number.doubleValue();
      } else {
        doubles.nulls().set(row);
      }
    }
    return doubles;
  }
}
