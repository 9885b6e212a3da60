package io.lakesync.core.segment;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.lake.api.Field;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes the values that one Pinot column stores out of its source column's. */
public interface StoredValueConverter {
  PinotColumn column();

  /** The source column, or the field inside one, whose values it takes. */
  Field source();

  /** What Pinot stores for a null. */
  Object nullValue();

  /** For a time column, if its stored numbers are a plain count of the source's days or micros. */
  Optional<LongUnaryOperator> timeCounter();

  /** The stored value for a value of {@link #source}. Pinot has no empty multi-value but null. */
  @Nullable Object apply(@Nullable Object sourceValue);
}
