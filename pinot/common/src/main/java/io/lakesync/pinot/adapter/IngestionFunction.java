package io.lakesync.pinot.adapter;

import java.util.List;
import java.util.function.Function;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * A transform or filter function, as Pinot has compiled it. One thread at a time may use it.
 *
 * @param arguments the names that it reads from a row
 */
public record IngestionFunction(
    List<String> arguments, Function<GenericRow, @Nullable Object> evaluator) {
  public @Nullable Object evaluate(GenericRow row) {
    return evaluator.apply(row);
  }
}
