package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Vector;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;

/**
 * Reads the next value of a page, and converts it to the form that one kind of {@link Vector}
 * holds.
 */
sealed interface ValueDecoder {
  /** For {@link Vector.Longs}. */
  record ToLong(ToLongFunction<ValuesReader> next) implements ValueDecoder {}

  /** For {@link Vector.Doubles}. */
  record ToDouble(ToDoubleFunction<ValuesReader> next) implements ValueDecoder {}

  /** For {@link Vector.Bytes}. */
  record ToBytes(Function<ValuesReader, Binary> next) implements ValueDecoder {}
}
